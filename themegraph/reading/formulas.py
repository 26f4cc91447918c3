"""Formulas on one line, as one would type them. MathML and Word's equations share these forms."""

from themegraph.layout.typography import as_power


def fraction(numerator: str, denominator: str) -> str:
    """Return "a/b", or "(a+b)/c" where a part has several terms."""
    return f"{_grouped(numerator)}/{_grouped(denominator)}"


def root(radicand: str, degree: str = "") -> str:
    """Return "√x", or "³√(x+1)"."""
    return f"{as_power(degree)}√{_grouped(radicand)}"


def _grouped(terms: str) -> str:
    return terms if terms.replace(".", "").isalnum() else f"({terms})"
