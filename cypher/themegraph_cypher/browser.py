"""Links that put a query in Neo4j Browser's editor.

They name a node by its element id, so no user's text reaches Cypher, and no & or # cuts one short.
"""

from urllib.parse import quote

from themegraph_cypher.store import query_text


def editor_link(browser: str | None, command: str) -> str | None:
    """Return the link for a command, or None if there is no Browser to link to."""
    return browser and f"{browser}?cmd=edit&arg={quote(command, safe='')}"


def document_link(browser: str | None, node: str) -> str | None:
    """Return the link that draws a Document's keywords."""
    return _link(browser, "browser/document", node)


def topic_link(browser: str | None, node: str) -> str | None:
    """Return the link that draws a Topic."""
    return _link(browser, "browser/topic", node)


def _link(browser: str | None, query: str, node: str) -> str | None:
    return editor_link(browser, query_text(query).replace("$node", f"'{node}'").strip())
