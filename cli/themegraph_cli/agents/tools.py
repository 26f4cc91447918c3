"""Which of the service's operations are tools. Their arguments and descriptions are its own."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError, create_model

from themegraph.client.session import Route
from themegraph.errors import InputError, explain
from themegraph.model.document import Value
from themegraph_cli.agents.answers import by_period, with_one_quote_each
from themegraph_service.api import collections, documents, excerpts, questions, topics
from themegraph_service.operations import OPERATIONS, Operation


class Size(NamedTuple):
    """The values of a parameter that sets an answer's length. The API's own suit programs."""

    usual: int
    most: int


@dataclass(frozen=True)
class Tool:
    """An operation that only reads, as an assistant calls it."""

    function: Callable[..., Any]
    sizes: Mapping[str, Size] = field(default_factory=dict)
    fixed: Mapping[str, object] = field(default_factory=dict)
    """Parameters that are always sent, and are not the assistant's to choose."""
    without: frozenset[str] = frozenset()
    """Fields of the answer, at any depth, that would be long or that another tool gives."""
    reshape: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """What is done to the answer first."""
    advice: str = ""
    """What an assistant should know besides the operation's own description."""

    @cached_property
    def operation(self) -> Operation:
        """The operation. One that writes is not found."""
        return next(
            one for one in OPERATIONS if one.function is self.function and one.method == "GET"
        )

    @property
    def description(self) -> str:
        """The operation's docstring, and the advice, on one line."""
        return " ".join(f"{inspect.getdoc(self.function)} {self.advice}".split())

    @cached_property
    def arguments(self) -> type[BaseModel]:
        """The parts of the operation's path and its query parameters, as one model."""
        hints = self.operation.hints
        fields: dict[str, Any] = {name: (hints[name], ...) for name in self.operation.path_types}
        for name, info in hints.get("query", Value).model_fields.items():
            if size := self.sizes.get(name):
                bounds = Field(ge=1, le=size.most, description=info.description)
                fields[name] = (Annotated[int, bounds], size.usual)
            elif name not in self.fixed:
                fields[name] = (info.annotation, info)
        return create_model("Arguments", __base__=Value, **fields)

    @property
    def schema(self) -> dict[str, Any]:
        """The arguments as JSON Schema, less what only takes up room in a model's context."""
        schema = self.arguments.model_json_schema()
        for name, described in schema["properties"].items():
            described |= described.pop("anyOf", [{}])[0]  # What may be null may be left out.
            schema["properties"][name] = {
                key: value
                for key, value in described.items()
                if key not in ("title", "minLength", "maxLength", "pattern") and value is not None
            }
        return {key: value for key, value in schema.items() if key != "title"}

    def request(self, given: Mapping[str, object]) -> tuple[Route, dict[str, object]]:
        """Return the route and the query for a call, or raise an error that says how to mend it."""
        try:
            checked = self.arguments.model_validate(
                {name: value for name, value in given.items() if value is not None}
            )
        except ValidationError as error:
            known = ", ".join(self.schema["properties"])
            message = f"Bad arguments. {explain(error)}. This tool takes: {known}."
            raise InputError("invalid_parameter", message) from None
        values = checked.model_dump(by_alias=True)
        route = tuple(
            values.pop(part.strip("<>")) if part.startswith("<") else part
            for part in self.operation.path.removeprefix("/v1/").split("/")
        )
        return route, {**values, **self.fixed}


_QUOTES, _ROWS = {"limit": Size(5, 20)}, {"limit": Size(10, 50)}
_BOOKKEEPING = "digest analyser reader send_again table text_digest warnings".split()

TOOLS = {
    "collections": Tool(collections.list_collections, {"limit": Size(20, 100)}),
    "documents": Tool(documents.list_documents, _ROWS, without=frozenset(_BOOKKEEPING)),
    "facets": Tool(questions.list_facets, _ROWS, without=frozenset(["periods"])),
    "search": Tool(
        questions.search_passages,
        _QUOTES | {"words": Size(60, 200)},
        advice="`read` gives a hit's whole segment, with any code and tables.",
    ),
    "read": Tool(excerpts.read_text, {"characters": Size(4000, 12_000)}, {"markdown": True}),
    "outline": Tool(
        excerpts.read_outline, {"limit": Size(15, 40)}, without=frozenset(["theme", "keyphrases"])
    ),
    "similar": Tool(questions.similar_documents, _QUOTES),
    "topics": Tool(
        topics.list_topics,
        {"limit": Size(8, 20)},
        {"document_ids": False},
        frozenset(["code", "segments"]),
        with_one_quote_each,
    ),
    "topic_passages": Tool(topics.list_topic_passages, _QUOTES),
    "terms": Tool(questions.list_keyphrases, {"limit": Size(10, 30)}),
    "term": Tool(
        questions.read_term,
        without=frozenset(["trend", "flows_in", "flows_out", "label", "score", "weight"]),
        advice="Here flows are left out, and `trends` has its use over time.",
    ),
    "mentions": Tool(questions.list_mentions, {"limit": Size(10, 30)}),
    "trends": Tool(questions.read_trends, reshape=by_period),
    "compare": Tool(questions.compare_groups, {"limit": Size(5, 15)}),
    "path": Tool(questions.find_path),
    "summary": Tool(questions.summarize_collection, {"words": Size(150, 600)}),
    "document_summary": Tool(documents.read_summary),
}
