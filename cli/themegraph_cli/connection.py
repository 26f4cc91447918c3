"""The service, for commands that talk to it."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from themegraph.client.client import Client


def connect() -> "Client":
    """A Client that is closed when the command ends."""
    from themegraph.client.client import Client

    return click.get_current_context().with_resource(Client())
