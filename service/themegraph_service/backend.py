"""The servers behind the running application."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from themegraph.runtime.settings import Settings
from themegraph_cypher.store import Store
from themegraph_workers.broker import Broker


@dataclass(frozen=True)
class Backend:
    settings: Settings
    store: Store
    broker: Broker


def backend() -> Backend:
    return cast(Backend, current_app.extensions["themegraph"])
