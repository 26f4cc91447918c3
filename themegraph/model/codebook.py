"""A codebook: the topics that a user names in advance."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from themegraph.errors import InputError, explain
from themegraph.model.document import Value

MAX_CODES = 500
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class Code(Value):
    """One topic of a codebook. A name is enough, and each of the rest makes the coding surer."""

    name: Phrase
    """The topic's label."""
    description: Prose | None = None
    """What belongs under it, in a sentence or two."""
    terms: list[Phrase] = Field(default=[], max_length=100)
    """Words and phrases that are signs of it."""
    examples: list[Prose] = Field(default=[], max_length=20)
    """Texts that belong under it. They need not be in the collection."""


class Codebook(Value):
    """The codes of a collection. Texts that fit none of them form topics of their own."""

    codes: list[Code] = Field(default=[], max_length=MAX_CODES)

    @classmethod
    def of(cls, codes: object) -> Self:
        """Make a codebook from a list of names, Codes or mappings, or say what is wrong with it."""
        if isinstance(codes, list):
            codes = [{"name": code} if isinstance(code, str) else code for code in codes]
        try:
            return cls.model_validate({"codes": codes})
        except ValidationError as error:
            raise InputError("invalid_codebook", f"Bad codebook. {explain(error)}.") from None

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for name, times in Counter(code.name.casefold() for code in self.codes).items():
            if times > 1:
                raise ValueError(f"{times} codes are called {name!r}; give each its own name")
        return self
