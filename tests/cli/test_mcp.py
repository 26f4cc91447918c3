"""`themegraph mcp` as a process, through the SDK's own client."""

import json

import anyio
import pytest
from mcp import Client, StdioServerParameters

from themegraph.errors import LimitError
from themegraph_cli.agents.answers import short_answer

BEAVERS_ID = "examples/beavers.txt"


async def walk(assistant, library, other):
    async def ask(tool, **arguments):
        result = await assistant.call_tool(tool, {"collection": library, **arguments})
        assert not result.is_error, result.content[0].text
        assert len(result.content[0].text) < 8000
        called.add(tool)
        return json.loads(result.content[0].text)

    async def refusal(tool, **arguments):
        result = await assistant.call_tool(tool, {"collection": library, **arguments})
        assert result.is_error
        return result.content[0].text

    called = set()
    assert [one["name"] for one in (await ask("collections", collection=None))["items"]] == [
        library
    ]
    first = await ask("search", q="beaver dams", limit=1)
    second = await ask("search", q="beaver dams", limit=1, cursor=first["next"])
    (hit,) = first["items"]
    assert second["items"] != [hit]
    cited = {"document_id": hit["document_id"]}
    around = await ask("read", **cited, segment=hit["segment"])
    assert around["start"] <= hit["start"] < hit["end"] <= around["end"]

    pages = [await ask("read", document_id=BEAVERS_ID, characters=900)]
    while cursor := pages[-1].get("next"):
        pages.append(await ask("read", document_id=BEAVERS_ID, characters=900, cursor=cursor))
    assert len(pages) > 1
    outline = await ask("outline", document_id="examples/floods.md", limit=2)
    assert [(one["segment"], bool(one["headings"])) for one in outline["items"]] == [
        (0, True),
        (1, True),
    ]

    topic = (await ask("topics"))["items"][0]
    assert (topic.get("document_ids"), len(topic["passages"])) == (None, 1)
    assert (await ask("topic_passages", topic_id=topic["id"]))["items"][0]["document_id"]
    assert (await ask("term", term="beaver"))["documents"] > 1
    assert (await ask("path", **{"from": "beaver", "to": "dam"}))["steps"][0]["evidence"]["text"]
    await ask("mentions", term="beaver")
    trends = await ask("trends", term=["beaver"])
    assert trends["columns"][:3] == ["period", "all documents", "beaver: documents"]
    await ask("compare", since="2024")
    for tool in ("documents", "facets", "terms", "summary"):
        await ask(tool)
    for tool in ("similar", "document_summary"):
        await ask(tool, **cited)
    tools = (await assistant.list_tools()).tools
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == called
    assert len(tools) == len(called)

    assert "This tool takes: collection, " in await refusal("search", query="dams")
    assert "less than or equal to 20" in await refusal("search", q="dams", limit=500)
    assert "`search` and `documents`" in await refusal("outline", document_id="../../keys")
    assert "segment from 0 to" in await refusal("read", **cited, segment=99)
    assert "`collections` lists" in await refusal("terms", collection=other)
    assert "The only tools are" in await refusal("delete_collection")
    return "".join(page["text"] for page in pages)


def test_an_assistant_reads_what_its_key_sees_and_learns_how_to_mend_a_call(
    stack, client, library, collection
):
    client.create_collection(collection)
    key = client.create_key(collection, collections=[library]).key
    command, *arguments = [*stack.command, "mcp"]
    env = stack.env | {"THEMEGRAPH_API_KEY": key}

    async def session():
        async with Client(StdioServerParameters(command=command, args=arguments, env=env)) as one:
            return await walk(one, library, collection)

    assert anyio.run(session) == client.document(library, BEAVERS_ID).text
    client.revoke_key(collection)


def test_an_answer_loses_what_says_nothing_and_a_long_one_is_refused():
    hit = {"text": "x" * 2000, "page": None, "matches": [[1, 2]], "score": 0.123456, "tags": []}
    hit["metadata"] = {"matches": 0.123456}
    assert json.loads(short_answer({"items": [hit], "more": [], "next": None}, set())) == {
        "items": [{"text": "x" * 1500 + "…", "score": 0.123, "metadata": hit["metadata"]}],
        "more": [],
    }
    with pytest.raises(LimitError, match="smaller limit"):
        short_answer({"items": [hit] * 20}, set())
