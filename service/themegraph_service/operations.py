"""An operation is a typed function. Its signature gives its route's checks and its OpenAPI entry.

A parameter named `query` is read from the query string and one named `body` from JSON. The others
are parts of the path. None can be reached without a key, since `serve` asks for it first.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar, cast, get_origin, get_type_hints

from flask import Response, request
from pydantic import BaseModel, TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict

from themegraph.errors import InputError, ThemegraphError, explain
from themegraph.model.document import Value
from themegraph_service.access import Right, caller

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Operation:
    """A function, and the route that serves it."""

    function: Callable[..., Any]
    method: str
    path: str
    right: Right
    status: int
    accepts: Mapping[str, Any] = field(default_factory=dict)
    """The type of each body, by media type, for a function that reads the request itself."""
    replies: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    """The same by status, for a function that makes its own Response."""

    @cached_property
    def hints(self) -> dict[str, Any]:
        """The types of the function's parameters and result."""
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def path_types(self) -> dict[str, TypeAdapter[Any]]:
        """The check for each part of the path."""
        return {
            name: TypeAdapter(hint) for name, hint in self.hints.items() if f"<{name}>" in self.path
        }

    def serve(self, **parts: str) -> Response:
        """Answer the current request, as a Flask view."""
        return self.answer(parts, request.args)

    def answer(self, parts: Mapping[str, str], parameters: MultiDict[str, str]) -> Response:
        """Check the caller's right and all that was sent, and call the function.

        Nothing sent is ignored: a condition that was dropped could widen a deletion.
        """
        caller().require(self.right, parts.get("collection"))
        arguments = {name: self._part(name, value) for name, value in parts.items()}
        if "query" in self.hints:
            arguments["query"] = _query_as(self.hints["query"], parameters)
        else:
            _query_as(Value, parameters)
        if "body" in self.hints:
            arguments["body"] = validated(self.hints["body"], json_object(), "body")
        elif not self.accepts and request.get_data().strip() not in (b"", b"{}", b"null"):
            raise InputError("invalid_body", f"{self.method} {self.path} takes no body.")
        result = self.function(**arguments)
        return result if isinstance(result, Response) else reply(result, self.status)

    def _part(self, name: str, value: str) -> object:
        try:
            return self.path_types[name].validate_python(value)
        except ValidationError as error:
            raise InputError("invalid_parameter", f"Bad {name}. {explain(error)}.") from None


OPERATIONS: list[Operation] = []


def operation(
    method: str, path: str, right: Right | None = None, status: int = 200, **media: Any
) -> Callable[[F], F]:
    """Serve a function under /v1. By default, all but GET need a key that writes."""

    def register(function: F) -> F:
        needed: Right = right or ("read" if method == "GET" else "write")
        served = _read_twice_if_torn(function) if method == "GET" else function
        OPERATIONS.append(Operation(served, method, f"/v1{path}", needed, status, **media))
        return served

    return register


def _read_twice_if_torn(function: F) -> F:
    """A question is several queries, and what the first found can be deleted before the next.

    Asked again, it gives the answer for what is there now, or says that the collection has gone.
    """

    @wraps(function)
    def read(*args: object, **kwargs: object) -> object:
        try:
            return function(*args, **kwargs)
        except ThemegraphError:
            raise
        except Exception:
            return function(*args, **kwargs)

    return cast(F, read)


def reply(result: BaseModel | None, status: int) -> Response:
    """Make a JSON response, or an empty one."""
    if result is None:
        return Response(status=status, content_type="")
    return Response(result.model_dump_json(), status, mimetype="application/json")


def _query_as(model: type[M], parameters: MultiDict[str, str]) -> M:
    lists = {
        name for name, info in model.model_fields.items() if get_origin(info.annotation) is list
    }
    given = {name: values if name in lists else values[-1] for name, values in parameters.lists()}
    return validated(model, given, "parameter")


def json_object(text: str | bytes | None = None, what: str = "The body") -> dict[str, Any]:
    """Parse a JSON object from `text`, or else from the request's body. Errors name `what`."""
    try:
        value = json.loads(request.get_data(cache=False) if text is None else text)
    except (ValueError, RecursionError) as error:
        raise InputError("malformed_json", f"{what} is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InputError("invalid_body", f"{what} must be a JSON object.")
    return value


def validated(model: type[M], values: Mapping[str, object], what: str) -> M:
    """Make a model of values that a caller sent, or raise an InputError that names each fault."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise InputError(f"invalid_{what}", f"Bad {what}. {explain(error)}.") from None
