"""Commands that start, stop and look after a stack."""

import click


@click.command()
@click.argument("part", type=click.Choice(["neo4j", "redis", "worker", "api"]))
def run(part: str) -> None:
    """Run one part of the stack in the foreground."""
    from themegraph_cli.stack import home, neo4j, redis

    {"neo4j": neo4j.run, "redis": redis.run}[part](home.settle())


COMMANDS: list[click.Command] = [run]
