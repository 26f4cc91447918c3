"""Lists and arrays as the bytes that the store keeps in one property."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgpack
import numpy as np

from themegraph.errors import ConflictError


@dataclass(frozen=True)
class Packing:
    """A version byte, then a zlib-compressed MessagePack map of little-endian columns.

    The fields' names are zlib's dictionary, so any change to them needs a new version.
    """

    version: int
    lists: Collection[str]
    """The fields that are lists of strings."""
    arrays: Mapping[str, str]
    """The NumPy type in which each other field is stored."""
    ascending: Collection[str] = ()
    """The arrays that are stored as their steps, which compress far better."""

    def pack(self, value: object) -> bytes:
        """Pack the fields of a value."""
        columns = {name: getattr(value, name) for name in self.lists}
        for name, stored in self.arrays.items():
            array = getattr(value, name)
            array = np.diff(array, prepend=0) if name in self.ascending else array
            columns[name] = array.astype(stored).tobytes()
        return bytes([self.version]) + compressed(msgpack.packb(columns), self._names)

    def unpack(self, packed: bytes) -> dict[str, Any]:
        """Return the fields by name. Another version is refused, with the way to mend that."""
        if packed[0] > self.version:
            raise ConflictError(
                "newer_store", "A newer themegraph wrote this document. Upgrade themegraph."
            )
        if packed[0] < self.version:
            raise ConflictError(
                "older_store",
                "An older themegraph wrote this document. `themegraph up` upgrades the store.",
            )
        columns: dict[str, Any] = msgpack.unpackb(expanded(packed[1:], self._names))
        for name, stored in self.arrays.items():
            array = np.frombuffer(columns[name], stored)
            columns[name] = array.cumsum() if name in self.ascending else array
        return columns

    @cached_property
    def _names(self) -> bytes:
        return b"".join(map(msgpack.packb, sorted([*self.lists, *self.arrays])))


def compressed(data: bytes, known: bytes) -> bytes:
    """Compress some bytes. What they repeat of `known` takes no room, and is needed to expand."""
    compressor = zlib.compressobj(level=1, zdict=known)
    return compressor.compress(data) + compressor.flush()


def expanded(packed: bytes, known: bytes) -> bytes:
    """Undo `compressed`, or plain zlib."""
    return zlib.decompressobj(zdict=known).decompress(packed)
