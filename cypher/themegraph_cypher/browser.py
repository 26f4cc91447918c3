"""Links that put a query in Neo4j Browser's editor.

They name a node by its element id, so no user's text reaches Cypher, and no & or # cuts one short.
"""

from urllib.parse import quote

from themegraph_cypher.store import query_text


def editor_link(browser: str | None, command: str) -> str | None:
    return browser and f"{browser}?cmd=edit&arg={quote(command, safe='')}"


def document_link(browser: str | None, node: str) -> str | None:
    return _link(browser, "browser/document", node)


def topic_link(browser: str | None, node: str) -> str | None:
    return _link(browser, "browser/topic", node)


def _link(browser: str | None, query: str, node: str) -> str | None:
    return editor_link(browser, query_text(query).replace("$node", f"'{node}'").strip())
