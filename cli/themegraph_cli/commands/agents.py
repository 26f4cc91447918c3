"""The command that an assistant runs."""

import click


@click.command()
def mcp() -> None:
    """Offer the collections to an assistant, as read-only MCP tools.

    It speaks on standard input and output, and asks the service at THEMEGRAPH_API_URL with
    THEMEGRAPH_API_KEY. Without those it asks the local stack.
    """
    from themegraph_cli.agents.server import serve

    serve()


COMMANDS: list[click.Command] = [mcp]
