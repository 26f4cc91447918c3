"""How a page calls an operation: with the same checks of the key and the question as the API."""

from collections.abc import Callable
from inspect import signature
from typing import Any, ParamSpec, TypeVar, get_origin

from pydantic import ValidationError

from themegraph.errors import InputError, Option, Part, findings_of
from themegraph_service.access import caller
from themegraph_service.operations import OPERATIONS, M, Operation
from themegraph_service.pages.rendering import given

P = ParamSpec("P")
R = TypeVar("R")


def ask(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call an operation, if the caller's key may."""
    arguments = signature(function).bind(*args, **kwargs).arguments
    caller().require(operation_of(function).right, arguments.get("collection"))
    return function(*args, **kwargs)


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Return a function that `ask`s an operation, for one that is to be asked more than once."""
    return lambda *args, **kwargs: ask(function, *args, **kwargs)


def operation_of(function: Callable[..., Any]) -> Operation:
    """Return the operation that serves a function."""
    return next(operation for operation in OPERATIONS if operation.function is function)


def question(model: type[M], **fixed: object) -> M:
    """From the parameters that the model knows, since one page may ask several questions."""
    values = {
        key: found if get_origin(field.annotation) is list else found[-1]
        for name, field in model.model_fields.items()
        if (found := given(key := field.alias or name))
    }
    try:
        return model.model_validate(values | fixed)
    except ValidationError as error:
        raise InputError("invalid_parameter", *map(_whole_field, findings_of(error)), ".") from None


def _whole_field(part: Part) -> Part:
    """A fault in "where.0" is one in the field that a page has for all of `where`."""
    return Option(part.name.partition(".")[0]) if isinstance(part, Option) else part
