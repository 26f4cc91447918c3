"""The servers behind the running application."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from themegraph.runtime.settings import Settings
from themegraph_cypher.schema import require_current_format
from themegraph_cypher.store import Store
from themegraph_workers.broker import Broker


@dataclass(frozen=True)
class Backend:
    """The settings and the connections that all requests share."""

    settings: Settings
    database: Store
    """The store in whatever format it has. Only health checks use it so."""
    broker: Broker

    @property
    def store(self) -> Store:
        """The store. While it is being upgraded, asking for it raises UnavailableError."""
        require_current_format(self.database)
        return self.database


def backend() -> Backend:
    """Return the Backend of the application that is answering."""
    return cast(Backend, current_app.extensions["themegraph"])
