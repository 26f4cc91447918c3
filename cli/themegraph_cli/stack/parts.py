"""The four parts: what each needs fetched, and how each runs in the foreground."""

import os
import signal
from collections.abc import Collection

from themegraph.runtime.settings import Settings, load_settings
from themegraph_cli.stack import home, neo4j, processes, redis


def fetch(parts: Collection[str], languages: Collection[str] = ("en",)) -> None:
    """Fetch what these parts and these languages need, unless the cache has it."""
    from themegraph.language.pipelines import locate

    for language in languages:
        locate(language)
    if "redis" in parts:
        redis.fetch()
    if "neo4j" in parts:
        neo4j.fetch()


def fetch_encoder() -> None:
    """Fetch the sentence encoder, unless the cache has it or the settings turn it off."""
    from themegraph.meaning.encoder import chosen_encoder

    if encoder := chosen_encoder():
        encoder.fetch()


def run(part: str, or_idle: bool = False) -> None:
    """Run one part in this process, until it is told to stop.

    With `or_idle`, a server that the user brought is no error: a container that ends is restarted.
    """
    settings = load_settings()
    if or_idle and part not in home.own_parts(settings):
        print(f"Idle, since {home.variable(home.SERVERS[part])} names another server.", flush=True)
        signal.pause()
    home.check_own(part, settings)
    if processes.HOME_MARK in os.environ:
        # A killed predecessor leaves its children behind, with its port and its jobs.
        processes.kill(processes.marked(settings.home, part))
    elif part != "worker" or home.SERVERS.keys() & home.own_parts(settings):
        settings = home.prepare()  # A worker that is told both servers needs no home.
    {"neo4j": neo4j.run, "redis": redis.run, "worker": _work, "api": _serve}[part](settings)


def _work(settings: Settings) -> None:
    from themegraph_workers.app import work

    work(settings)


def _serve(settings: Settings) -> None:
    from themegraph_service.server import serve

    serve(settings)
