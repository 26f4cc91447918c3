from themegraph_cli.main import start

start()
