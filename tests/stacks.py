"""A real stack in a home of its own, driven through the real command."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock
from urllib.parse import quote

import httpx
import psutil

from themegraph import Client
from themegraph.runtime.settings import load_settings

COMMAND = [sys.executable, "-m", "themegraph_cli"]


def wait_for(condition, seconds=120):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {seconds} s"
        time.sleep(0.2)
    return value


class Stack:
    """As a context manager, it is stopped on the way out.

    If the home is on a SmallDisk, `files` is where this process sees it.
    """

    def __init__(self, home, env=None, disk=None):
        self.home = Path(home).resolve()
        self.files = disk.outside(self.home) if disk else self.home
        self.command = [*disk.enter, *COMMAND] if disk else COMMAND
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("THEMEGRAPH_") or name == "THEMEGRAPH_CACHE"
        }
        self.env = inherited | {"THEMEGRAPH_HOME": str(self.home)} | (env or {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.down()

    def cli(self, *args, input=None, check=True):
        done = subprocess.run(
            [*self.command, *map(str, args)],
            env=self.env,
            input=input or "",
            capture_output=True,
            encoding="utf-8",
        )
        assert not (check and done.returncode), f"themegraph {args} failed:\n{done.stderr}"
        return done

    def spawn(self, *args, **options):
        """Start a command and leave it running."""
        return subprocess.Popen([*self.command, *map(str, args)], env=self.env, **options)

    def up(self, workers=2):
        self.cli("up", "--detach", "--workers", workers)
        return self

    def down(self):
        self.cli("down")

    def status(self):
        return json.loads(self.cli("status", "--format", "json").stdout)

    def settings(self):
        with mock.patch.dict(
            os.environ, self.env | {"THEMEGRAPH_HOME": str(self.files)}, clear=True
        ):
            return load_settings()

    def http(self):
        """A client for the API, with the owner's key."""
        settings = self.settings()
        headers = {"Authorization": f"Bearer {settings.api_key.get_secret_value()}"}
        return httpx.Client(base_url=settings.url, headers=headers, timeout=60, trust_env=False)

    def client(self):
        settings = self.settings()
        return Client(settings.url, settings.api_key.get_secret_value())

    def kill(self, part):
        """SIGKILL a part's main process. Returns its pid, once another has taken its place."""
        pid = self.status()["pids"][part]
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: self.status()["pids"].get(part, pid) != pid)
        return pid

    def is_ready(self):
        try:
            with self.http() as http:
                return http.get("/readyz").is_success
        except httpx.TransportError:
            return False

    def wait_until_ready(self):
        wait_for(self.is_ready)

    def submit(self, document_id, text, collection="default"):
        """Have a document analysed, and return its Analysis."""
        documents = f"/v1/collections/{collection}/documents"
        with self.http() as http:
            accepted = http.post(documents, json={"id": document_id, "text": text})
            job = f"/v1/jobs/{accepted.raise_for_status().json()['id']}?wait=30"
            wait_for(lambda: http.get(job).json()["status"] not in ("queued", "running"))
            assert http.get(job).json()["status"] == "succeeded", http.get(job).text
            return http.get(f"{documents}/{quote(document_id, safe='')}").raise_for_status().json()

    def processes(self):
        """Every live process with this home in its environment, whoever its parent is."""
        return [
            process
            for process in psutil.process_iter(["environ"])
            if (process.info["environ"] or {}).get("THEMEGRAPH_HOME") == str(self.home)
        ]
