"""Names that a text cites, and its notices: they are in it, but it is not about them."""

from themegraph.arrays import Bools
from themegraph.language.tokens import Tokens


def credited(tokens: Tokens) -> Bools | None:
    """Return which tokens are in a citation, a credit or a heading's number, or None if none is."""
    if not any(origin.structure.marks for origin in tokens.origins):
        return None
    in_credit = tokens.in_marked_sentence("credit")[tokens.sentence]
    return tokens.marked("citation", "number") | in_credit
