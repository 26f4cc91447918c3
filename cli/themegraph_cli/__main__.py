from themegraph_cli.main import main

main(prog_name="themegraph")
