"""How well each sentence would serve in a summary."""

import numpy as np

from themegraph.arrays import Floats
from themegraph.language.tokens import Tokens


def score_sentences(tokens: Tokens, themerank: Floats) -> Floats:
    return np.where(tokens.in_heading, 0.0, 1 / np.sqrt(np.arange(tokens.sentences) + 1))
