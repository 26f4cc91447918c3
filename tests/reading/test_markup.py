import pytest

from themegraph.reading.formats import read_bytes

RIVER = "The river floods the meadow in spring, and farmers move their cattle uphill."
BEAVERS = "Beavers build dams across the shallow streams above the village."

PAGE = f"""<!DOCTYPE html><html><head><title>Upland rivers | Sample Site</title>
<meta property="article:published_time" content="2024-03-01T09:00:00Z">
<style>p {{ color: red }}</style><script>var cookie = 1;</script></head>
<body class="has-sidebar"><header><a href="/">Sample Site</a></header>
<nav><ul><li><a href="/news">News</a></li></ul></nav>
<div class="cookie-notice"><p>This site stores cookies.</p></div>
<div class="with-sidebar"><h1>Upland rivers</h1>
<p>{RIVER}<sup><a href="#n1">[1]</a></sup></p>
<figure><img src="a.png"><figcaption>The meadow in April.</figcaption></figure>
<div id="related-work"><h2>Dams <a href="#dams">¶</a></h2><p>{BEAVERS}</p></div>
<p>It covers 20 m<sup>2</sup> of <em>wet</em>land &amp;<br>peat.</p>
<pre><code>count(dams)</code></pre><p hidden>Unseen text.</p>
<table><tr><th>Year</th><th>Dams</th></tr><tr><td>2023</td><td>41</td></tr></table>
<ul><li><a href="/a">Read about otters</a></li></ul></div>
<div id="comments"><p>{"A reader has a great deal to say here. " * 20}</p></div>
<footer><p>All rights reserved.</p></footer></body></html>"""


def test_a_web_page_gives_its_article_without_the_site(outline):
    document = read_bytes(PAGE.encode(), "page.html")
    assert (document.title, document.date) == ("Upland rivers", "2024-03-01")
    assert outline(document) == [
        (0, "Upland rivers"),
        ("paragraph", RIVER),
        (2, "Dams"),
        ("paragraph", BEAVERS),
        ("paragraph", "It covers 20 m² of wetland & peat."),
    ]
    assert ("aside", "Year\tDams\n2023\t41") in outline(document, ["aside"])


def test_all_of_several_articles_are_read():
    page = f"<article><p>{RIVER}</p></article><article><p>{BEAVERS}</p></article>"
    assert read_bytes(page.encode(), "blog.html").text == f"{RIVER}\n\n{BEAVERS}"


def test_an_old_page_of_tables_and_line_breaks_is_prose(outline):
    page = f"<form><table><tr><td><font>{RIVER}<br><br>{BEAVERS}</td></tr></table></body>Café."
    document = read_bytes(f'<meta charset="windows-1252">{page}'.encode("cp1252"), "old.htm")
    assert [text for _, text in outline(document)] == [RIVER, BEAVERS, "Café."]


def test_a_claim_to_be_utf_8_holds_only_if_the_bytes_bear_it_out():
    text = "The café’s “naïve” owner paid £5 for the dam"
    page = f'<meta charset="utf-8"><p>{text}'
    assert read_bytes(page.encode("cp1252"), "saved.html").text == text
    assert read_bytes(page.encode() + b"\x92s", "pasted.html").text == f"{text}\ufffds"


@pytest.mark.parametrize(
    ("stated", "title"), [("Cafe\u0301 life", "Café life"), ("کتاب\u200cها", "کتاب\u200cها")]
)
def test_a_stated_title_is_composed_and_may_hold_joiners(stated, title):
    assert read_bytes(f"<title>{stated}</title><p>{RIVER}".encode(), "a.html").title == title


def test_a_page_that_is_one_preformatted_text_is_read_as_plain_text(outline):
    page = "<pre>" + f"{RIVER}\n\n{BEAVERS}".replace(" the ", "\nthe ") + "</pre>"
    assert [text for _, text in outline(read_bytes(page.encode(), "act.html"))] == [RIVER, BEAVERS]


def test_a_page_cannot_bring_in_a_file_that_it_names(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Private words.")
    page = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{other.as_uri()}">]><p>{RIVER} &e;</p>'
    text = read_bytes(f'{page}<iframe src="{other.as_uri()}"></iframe>'.encode(), "a.html").text
    assert RIVER in text and "Private" not in text


MARKDOWN = f"""---
title: "Field notes"
date: 2024-03-01
---
# Upland rivers

[![Build](badge.svg)](https://example.org)

The **river** floods the [meadow](https://example.org/meadow)[^1] in
spring. <!-- check this -->

## Dams {{#dams}}

- {BEAVERS}
- Call `count` to count them.

```python
# A comment, not a heading
count(dams)
```

| Year | Dams |
|------|------|
| 2023 | 41   |

[^1]: It is the lowest field.
"""


def test_markdown_keeps_its_headings_and_loses_its_markup(outline):
    document = read_bytes(MARKDOWN.encode(), "notes.md")
    assert (document.title, document.date) == ("Field notes", "2024-03-01")
    assert outline(document) == [
        (0, "Upland rivers"),
        ("paragraph", "The river floods the meadow in spring."),
        (2, "Dams"),
        ("paragraph", BEAVERS),
        ("paragraph", "Call count to count them."),
    ]
    assert "# A comment, not a heading\ncount(dams)" in document.text


def test_equal_headings_are_sections_and_none_is_the_title():
    document = read_bytes(f"# Rivers\n\n{RIVER}\n\n# Dams\n\n{BEAVERS}".encode(), "notes.md")
    assert document.title is None
    assert [block.level for block in document.structure.blocks if block.kind == "heading"] == [1, 1]


STORY = f"<h1>Upland rivers</h1><p>{RIVER}</p><p>{RIVER}</p>"
OTTERS = "Otters came back to the lower river once its water had been cleaned."


def page(body):
    return read_bytes(f"<!doctype html><meta charset=utf-8>{body}".encode(), "page.html")


@pytest.mark.parametrize(
    "name", ["has-sidebar", "social-impact", "cookies", "related", "menu", "so-panel widget"]
)
def test_a_word_in_a_class_name_removes_no_prose_from_the_content(name):
    assert OTTERS in page(f'<main>{STORY}<div class="{name}"><p>{OTTERS}</p></div></main>').text
    assert OTTERS in page(f'{STORY}<div class="{name}"><p>{OTTERS}</p></div><p>{BEAVERS}').text


@pytest.mark.parametrize(
    "other",
    [
        f'<div class="ReaderComments"><p>{OTTERS}</p></div>',
        "<ul>" + f'<li><a href="/a">Otters are back again</a><p>{OTTERS}</p></li>' * 2 + "</ul>",
        f'<li class="c-comment__item">{OTTERS}</li>' * 2,
        f"<h2>2 comments</h2><div><b>Reader</b><p>{OTTERS}</p></div>",
        f'<div><h3>Otters</h3><p>{OTTERS}</p><a href="/a">Read more</a></div>' * 2,
    ],
    ids=["comments", "teasers", "repeated comments", "counted comments", "read more"],
)
def test_comments_and_teasers_are_left_out_with_a_warning(other):
    document = page(f"<article>{STORY}{other}</article>")
    assert document.text.endswith(RIVER)
    assert OTTERS[:30] in document.warnings[0]


def test_an_index_of_posts_is_its_own_content():
    post = f'<div><h2><a href="/a">Otters are back again</a></h2><p>{OTTERS}</p></div>'
    assert page(post * 3).text.count(OTTERS) == 3


def test_short_lists_and_a_note_beside_the_text_belong_to_the_article():
    items = "<h2>Kit</h2><ul>" + "<li>One net</li>" * 30 + "</ul>"
    text = page(f"<main>{STORY}<aside><p>{OTTERS}</p></aside>{items}</main>").text
    assert OTTERS in text and text.count("One net") == 30


def test_a_closed_panel_and_the_button_that_opens_it_are_read(outline):
    panel = f'<h2><button aria-controls="a">Who came back?</button></h2><p id="a" hidden>{OTTERS}'
    assert outline(page(STORY + panel))[-2:] == [(2, "Who came back?"), ("paragraph", OTTERS)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("3×10<sup>6</sup> and CO<sub>2</sub> on the 2<sup>nd</sup>", "3×10⁶ and CO2 on the 2nd"),
        ("<math><msup><mi>r</mi><mn>2</mn></msup><annotation>r^2</annotation></math>", "r²"),
        ("<math><mfrac><mn>1</mn><msqrt><mi>x</mi></msqrt></mfrac></math>", "1/(√x)"),
        (
            "a mile<sup>2</sup> and (a+b)<sup>2</sup> of peat<sup>2</sup>",
            "a mile² and (a+b)² of peat",
        ),
        ("<del>May</del><ins>June</ins>", "June"),
    ],
)
def test_powers_and_formulas_keep_their_meaning(markup, text):
    assert page(f"<p>We saw {markup} there.").text == f"We saw {text} there."


@pytest.mark.parametrize("opening", ["<div>", "<font size=2>", "<b id={n}>", "<ul><li>"])
def test_thousands_of_unclosed_tags_do_not_end_a_page(opening):
    text = page("".join(f"{opening.format(n=n)}{RIVER}<br><br>" for n in range(3000)) + OTTERS).text
    assert text.count(RIVER) == 3000 and text.endswith(OTTERS)


def test_a_tag_with_a_great_many_attributes_is_read():
    attributes = " ".join(f'a{n}="1"' for n in range(300_000))
    assert page(f"<p {attributes}>{RIVER}</p>").text == RIVER


def test_a_bad_byte_spoils_one_character_and_is_reported():
    document = read_bytes("<meta charset=utf-8><p>Un été à la rivière ".encode() + b"\xa9", "a.htm")
    assert document.text == "Un été à la rivière \ufffd"
    assert "1 character could not be decoded" in document.warnings[0]


def test_a_page_that_was_converted_to_utf8_outlives_its_declaration():
    source = '<meta charset="iso-8859-1"><p>Un été à la rivière.'
    assert read_bytes(source.encode(), "a.htm").text == "Un été à la rivière."


def test_an_empty_xhtml_tag_swallows_nothing():
    assert page(f'<head><script src="a.js"/><title/></head><p>{RIVER}</p>').text == RIVER


@pytest.mark.parametrize(
    "line",
    [
        "It returns a List<Invoice> for each <script> or <title> tag.",
        "Put it between <style> and </style> in the page.",
        "<textarea> tags hold long answers.",
        "<script> tags are run at once.",
        "<!-- opens a comment.",
    ],
)
def test_a_tag_that_markdown_prose_names_is_text(line):
    document = read_bytes(f"{RIVER}\n\n{line}\n\n{BEAVERS}\n".encode(), "guide.md")
    assert (document.text, document.warnings) == (f"{RIVER}\n\n{line}\n\n{BEAVERS}", [])


def test_tags_that_markdown_uses_are_markup():
    source = "<details>\n<summary>More</summary>\n\nPress <kbd>Enter</kbd>.<br>\n\n</details>"
    source += "\n\n<script>\nvar unseen = 1;\n</script>\n"
    assert read_bytes(source.encode(), "guide.md").text == "More\n\nPress Enter."


@pytest.mark.parametrize("opening", ['!!! note "Otters"', "??? tip", '=== "First tab"'])
def test_an_admonitions_body_is_prose(outline, opening):
    document = read_bytes(f"{RIVER}\n\n{opening}\n\n    {OTTERS}\n".encode(), "guide.md")
    assert outline(document) == [("paragraph", RIVER), ("paragraph", OTTERS)]


def test_a_deep_list_does_not_end_a_markdown_file():
    items = "".join(f"{'  ' * depth}- {RIVER}\n" for depth in range(40))
    text = read_bytes(f"{items}\n{OTTERS}".encode(), "notes.md").text
    assert text.count(RIVER) == 40 and text.endswith(OTTERS)


def test_a_tag_that_a_page_names_and_never_closes_does_not_end_it():
    text = page(f"<p>Give it a <title> at the top.</p><p>{RIVER}</p>").text
    assert text == f"Give it a <title> at the top.\n\n{RIVER}"


def test_a_page_that_hides_itself_until_it_has_loaded_is_read():
    assert page(f'<div style="display: none">{STORY}</div>').text.endswith(RIVER)


def test_markdowns_code_keeps_what_looks_like_an_extension():
    assert (
        read_bytes(b"Write `{{ name }}` there.{{ tag }}", "a.md").text == "Write {{ name }} there."
    )


def test_what_a_terminal_or_an_export_left_in_a_file_is_dropped():
    rest = f"\n\n{BEAVERS}" * 10
    document = read_bytes(f"\x1b[31m{RIVER}\x1b[0m\0{rest}".encode(), "a.md")
    assert (document.text, document.warnings) == (RIVER + rest, [])


def linked_sections(*targets):
    section = f'<section><h2><a href="{{}}">Where otters live</a></h2><p>{OTTERS}</p></section>'
    return STORY * 8 + "".join(map(section.format, targets))


@pytest.mark.parametrize(
    "body",
    [
        f"<header><h1>Otters</h1><p>{OTTERS}</p></header><main><p>{RIVER}<p>{RIVER}</main>",
        f"<main><article>{STORY}</article><section><p>{OTTERS}</p></section></main>",
        f'{STORY}<section id="cookies"><h2>Cookies</h2><p>{OTTERS}</p></section>',
        f"<main>{STORY}<section><h2>Comments</h2><p>{OTTERS}</p></section></main>",
        f'<div class="comment"><p>{RIVER}</div><div class="comment"><p>{OTTERS}</div>',
        linked_sections("#a", "#b", "#c"),
        linked_sections("https://a.example", "https://b.example", "https://c.example"),
    ],
    ids=["lead", "sequel", "section", "a report's comments", "forum", "anchors", "other sites"],
)
def test_prose_that_only_looks_like_the_sites_is_kept(body):
    document = page(body)
    assert OTTERS in document.text and not document.warnings
