"""Word's equations (Office Math) on one line."""

from lxml.etree import _Element as Element

from themegraph.layout.typography import as_power
from themegraph.reading.formulas import fraction, root
from themegraph.reading.word.styles import value_of


def equation_text(element: Element) -> str:
    """Return an equation, or a part of one, as it would be typed."""
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return element.text or ""

    def part(name: str) -> str:
        return "".join(map(equation_text, element.iterfind(f"{{*}}{name}")))

    def sign(name: str, usual: str) -> str:
        stated = value_of(element.find(f"{{*}}{tag}Pr/{{*}}{name}"))
        return usual if stated is None else stated

    match tag:
        case "f":
            return fraction(part("num"), part("den"))
        case "rad":
            return root(part("e"), part("deg"))
        case "sSup" | "sSubSup":
            return part("e") + part("sub") + as_power(part("sup"))
        case "nary":
            return f"{sign('chr', '∫')}{part('sub')}{as_power(part('sup'))} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "d":
            terms = sign("sepChr", "|").join(map(equation_text, element.iterfind("{*}e")))
            return sign("begChr", "(") + terms + sign("endChr", ")")
    return (" " if tag in ("m", "mr", "eqArr") else "").join(map(equation_text, element))
