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
