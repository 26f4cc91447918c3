"""A real disk that is small enough to fill."""

import errno
import os
import subprocess
from pathlib import Path

MB = 2**20


class SmallDisk:
    """A tmpfs on `folder`, in a mount namespace of its own, so it needs no root.

    A command sees it when it is run behind `enter`. It goes with the last such process.
    """

    def __init__(self, folder, megabytes):
        self.folder = Path(folder).resolve()
        self.folder.mkdir(exist_ok=True)
        is_root = os.geteuid() == 0
        mount = f'mount -t tmpfs -o size={megabytes}m small "$0" && echo mounted && exec cat'
        unshare = ["unshare", "--mount", *([] if is_root else ["--map-root-user"])]
        self._holder = subprocess.Popen(
            [*unshare, "sh", "-c", mount, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline(), "This needs root, or user namespaces."
        user = [] if is_root else ["--user", "--preserve-credentials"]
        self.enter = ["nsenter", f"--target={self._holder.pid}", "--mount", *user]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holder.communicate()

    def outside(self, path):
        """Where a process outside the namespace finds a path that is inside."""
        return Path(f"/proc/{self._holder.pid}/root{path}")

    def fill(self):
        with self.outside(self.folder / "filler").open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(MB))
            except OSError as error:
                assert error.errno == errno.ENOSPC

    def free(self, megabytes=None):
        """Give back this much of what `fill` took, or all of it."""
        filler = self.outside(self.folder / "filler")
        os.truncate(filler, filler.stat().st_size - megabytes * MB if megabytes else 0)
