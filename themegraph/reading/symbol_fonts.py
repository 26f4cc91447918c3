"""The characters that the Symbol and Wingdings fonts show, where files store only their codes."""

PRIVATE_BASE = 0xF000
"""Windows stores a symbol font's codes from here on, among the private-use characters."""

_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0))
_SYMBOL |= {0xF1: "〉", 0xF2: "∫"}
_WINGDINGS = {
    **dict.fromkeys([0x6F, 0x71, 0x72, 0xA8], "☐"),
    **dict.fromkeys([0x78, 0xFD], "☒"),
    **dict.fromkeys([0xE0, 0xE8, 0xF0], "→"),
    **dict(zip(b" JL\xdf\xfb\xfc\xfe", " ☺☹←✗✓☑", strict=True)),
}


def is_symbol_font(font: str) -> bool:
    """Whether a font has signs in the places of letters. A PDF adds "MT" or a prefix to a name."""
    name = font.rpartition("+")[2].lower()
    return name in ("symbol", "symbolmt") or name.startswith(("wingdings", "webdings"))


def shown_by(font: str, codes: str) -> str:
    """Return what a symbol font shows for these characters. Ornaments become bullets."""
    table = _SYMBOL if "symbol" in font.lower() else _WINGDINGS
    numbers = (ord(code) - PRIVATE_BASE * (ord(code) >> 8 == PRIVATE_BASE >> 8) for code in codes)
    return "".join(table.get(n, "•") if 0x20 <= n <= 0xFF else chr(n) for n in numbers)
