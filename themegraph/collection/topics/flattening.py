"""Points on a plane, where those that are alike lie near: t-SNE (van der Maaten and Hinton, 2008).

The repulsion is found on a grid with Fourier transforms, after Linderman et al. (2019). Nothing is
random. A place is a complex number, with x as its real part and y as its imaginary one.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft, sparse

from themegraph.arrays import Floats, on_one_thread
from themegraph.collection.topics.matrices import TINY, scaled_rows
from themegraph.collection.topics.space import Points

Places = NDArray[np.complex64]

NEIGHBOURS = 20
PHASES = ((8.0, 80), (1.3, 170))
"""How much the attraction is exaggerated, and for how many steps. The first phase gathers the
groups, and the second spreads each out, while still keeping gaps between them."""
MOMENTUM = 0.8
LONGEST_STEP = 2.0  # so that a point with few neighbours is not flung far out
FINEST_CELL = 0.25  # of the grid; the force changes over distances of about 1
MOST_CELLS = 128  # along a side


@on_one_thread()
def flattened(points: Points) -> Floats:
    """Return an x and a y for each point, from 0 to 1. Both axes have the same scale."""
    likeness = points.against(points)
    pull, places = _affinities(likeness).tocoo(), _principal_places(likeness)
    totals = sparse.csr_array((pull.data, (pull.row, np.arange(pull.nnz))), (len(places), pull.nnz))
    for exaggeration, steps in PHASES:
        velocity = np.zeros_like(places)
        for _ in range(steps):
            gaps = places[pull.col] - places[pull.row]
            attraction = totals @ (gaps / (1 + gaps.real**2 + gaps.imag**2))
            force = attraction + _repulsion(places) / exaggeration
            velocity = MOMENTUM * velocity + len(places) * force
            velocity /= (np.abs(velocity) / LONGEST_STEP).clip(1)
            places = (places + velocity).astype(np.complex64)
    return _framed(places)


def _affinities(likeness: Floats) -> sparse.csr_array:
    """By point and point: their pull. A point's nth nearest pulls with 1/n, and all sum to 1."""
    size = len(likeness)
    count = min(NEIGHBOURS, size // 4 + 1, size)
    distance = -likeness
    np.fill_diagonal(distance, np.inf)
    near = distance.argpartition(count - 1)[:, :count]
    near = np.take_along_axis(near, np.take_along_axis(distance, near, 1).argsort(), 1)
    weight = (np.take_along_axis(distance, near, 1) < 0) / np.arange(1, count + 1, dtype="f4")
    pull = sparse.csr_array(
        (weight.ravel(), near.ravel(), count * np.arange(size + 1)), (size, size)
    )
    pull = scaled_rows(pull, 1 / (pull.sum(axis=1) + TINY))
    return sparse.csr_array(pull + pull.T) / np.float32(2 * size)


def _principal_places(likeness: Floats) -> Places:
    """A small start along the two main directions, so that far groups keep their bearings."""
    turn = np.arange(len(likeness), dtype=np.float32)
    spiral = axes = np.column_stack([np.cos(turn), np.sin(turn)]) * np.sqrt(turn)[:, None]
    for _ in range(12 if len(likeness) > 2 else 0):  # power iteration; a rough answer will do
        axes = likeness @ axes
        axes = np.linalg.qr(axes - axes.mean(axis=0)).Q
    start = axes / (axes.std() + TINY) + 0.01 * spiral / (spiral.std() + TINY)  # parts copies
    return np.asarray(0.1 * start @ [1, 1j], np.complex64)


def _repulsion(places: Places) -> Places:
    """For each point, the sum of gap / (1 + gap²)² over the others, against all 1 / (1 + gap²)."""
    x, y = places.real - places.real.min(), places.imag - places.imag.min()
    extent = float(max(x.max(), y.max()))
    cell, side = _grid(extent)
    (column, right), (row, down) = np.divmod(x / cell, 1), np.divmod(y / cell, 1)
    corners = (row * side + column).astype(np.intp) + np.array([[0], [1], [side], [side + 1]])
    shares = np.array([high * wide for high in (1 - down, down) for wide in (1 - right, right)])
    density = np.bincount(corners.ravel(), shares.ravel(), side**2).astype(np.float32)
    spectrum = fft.fft2(density.reshape(side, side))
    closeness, push = _kernels(side, cell)
    total = np.vdot(spectrum, spectrum * closeness).real / side**2 - len(places) * _own(cell)
    field = fft.ifft2(spectrum * push).ravel()
    return np.asarray((field[corners] * shares).sum(axis=0) / max(total, 1), np.complex64)


def _grid(extent: float) -> tuple[float, int]:
    """The width of a cell, and the cells on a side. Both grow in steps, so kernels are reused."""
    cell = FINEST_CELL
    while extent / cell + 2 > MOST_CELLS:
        cell *= 1.25
    return cell, 2 * 16 * math.ceil((extent / cell + 2) / 16)  # doubled, or forces would wrap round


def _own(cell: float) -> float:
    """A point's mean closeness to itself, once it is shared among a cell's four corners."""
    return (4 + 4 / (1 + cell**2) + 1 / (1 + 2 * cell**2)) / 9


@lru_cache(maxsize=4)
def _kernels(side: int, cell: float) -> tuple[Places, Places]:
    """The transforms of the closeness and the push of one point at the grid's origin."""
    along = (fft.fftfreq(side) * side * cell).astype(np.float32)
    gaps = along + 1j * along[:, None]
    closeness = 1 / (1 + np.abs(gaps) ** 2)
    return fft.fft2(closeness), fft.fft2(gaps * closeness**2)


def _framed(places: Places) -> Floats:
    """Turned so that the longer way is across, and centred in a square of side 1."""
    centred = places - places.mean()
    turned = centred * np.exp(-0.5j * np.angle((centred**2).sum()))
    both = np.column_stack([turned.real, turned.imag]).astype(float)
    middle = (both.min(axis=0) + both.max(axis=0)) / 2
    return np.asarray(0.5 + (both - middle) / (np.ptp(both, axis=0).max() + TINY))
