"""The OpenAPI document, from the operations' signatures."""

import inspect
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, TypeAdapter

from themegraph.model.http import Problem
from themegraph_service import problems
from themegraph_service.operations import OPERATIONS, Operation

Json = dict[str, Any]


@cache
def openapi_document(root: str) -> Json:
    """Describe every operation, as it is served under this prefix."""
    schemas: Json = {}
    paths: dict[str, Json] = {}
    for operation in OPERATIONS:
        path = operation.path.replace("<", "{").replace(">", "}")
        paths.setdefault(path, {})[operation.method.lower()] = _entry(operation, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "themegraph",
            "version": version("themegraph"),
            "description": "Topic segments, keywords and summaries from word graphs. In a path, "
            "an id or a term is one percent-encoded segment.",
        },
        "servers": [{"url": root or "/"}],
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _entry(operation: Operation, schemas: Json) -> Json:
    def content(types: Mapping[str, Any]) -> Json:
        return {media: {"schema": _schema(hint, schemas)} for media, hint in types.items()}

    hints = operation.hints
    summary, _, description = (inspect.getdoc(operation.function) or "").partition("\n\n")
    returned = {} if hints["return"] is type(None) else {"application/json": hints["return"]}
    replies = operation.replies or {operation.status: returned}
    entry = {
        "operationId": operation.function.__name__,
        "tags": [operation.function.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": adapter.json_schema()}
            for name, adapter in operation.path_types.items()
        ]
        + (_query_parameters(hints["query"]) if "query" in hints else []),
        "responses": {
            **{
                str(status): {"description": HTTPStatus(status).phrase, "content": content(types)}
                for status, types in replies.items()
            },
            "414": {  # gunicorn refuses it before the application sees it
                "description": "The URL is over 8 kB",
                "content": content({"text/html": str}),
            },
            "default": {
                "description": "A problem",
                "content": content({problems.MEDIA_TYPE: Problem}),
            },
        },
    }
    if bodies := operation.accepts or ("body" in hints and {"application/json": hints["body"]}):
        entry["requestBody"] = {"required": True, "content": content(bodies)}
    return entry


def _query_parameters(model: type[BaseModel]) -> list[Json]:
    schema = model.model_json_schema()
    return [
        {
            "name": name,
            "in": "query",
            "required": name in schema.get("required", ()),
            "description": field.get("description", ""),
            "schema": field.get("anyOf", [field])[0],  # a query has no null: it leaves the name out
        }
        for name, field in schema["properties"].items()
    ]


def _schema(hint: Any, schemas: Json) -> Json:
    """A type's schema. The models in it join `schemas`."""
    template = "#/components/schemas/{model}"
    listed = TypeAdapter(list[hint]).json_schema(ref_template=template)  # so a model is a reference
    schemas.update(listed.get("$defs", {}))
    return dict(listed["items"])
