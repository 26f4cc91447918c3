"""The colours of topics, themes and groups. A number has one colour on every page and chart."""

import numpy as np

# Ten hues of about one lightness, and then ten that are deeper or paler. A collection's first
# topics are numbered from 0 by size, so the twenty largest all differ.
COLOURS = (
    "#00a0b0 #d9773a #9378d6 #4fa657 #d6679b #4f8fe0 #b39a14 #db6561 #10ab8c #bb6fc4 "
    "#1d6a96 #99591b #5f54b0 #5d7a1e #a13c63 #7fb5d4 #d4b068 #a64434 #1f7560 #c99fd9"
).split()
GREY = "#8d949b"
# From low to high. It keeps clear of red against green, and of both white and black.
_RAMP = np.array([(200, 62, 52), (236, 146, 58), (204, 184, 92), (72, 176, 176), (52, 104, 204)])


def hue(number: int | None) -> str:
    """Return the class that gives an element this number's `--solid`, `--deep` and `--tint`."""
    return "hue-none" if number is None else f"hue-{number % len(COLOURS)}"


def colour(number: int | None) -> str:
    """Return this number's colour, for a picture that has no style sheet."""
    return GREY if number is None else COLOURS[number % len(COLOURS)]


def ramp(steps: int) -> list[str]:
    """Return so many colours for the values of a number, from the lowest to the highest."""
    places = np.linspace(0, len(_RAMP) - 1, steps)
    channels = [np.interp(places, range(len(_RAMP)), own).astype(np.uint8) for own in _RAMP.T]
    return [f"#{own.tobytes().hex()}" for own in np.column_stack(channels)]


def hue_rules() -> str:
    """Return the style rules that give each class of `hue` its colour."""
    numbers = [*range(len(COLOURS)), None]
    return "".join(f".{hue(own)} {{ --colour: {colour(own)}; }}\n" for own in numbers)
