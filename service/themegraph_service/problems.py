"""Every error as an RFC 9457 problem."""

import errno
import logging
from http import HTTPStatus

from flask import Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from themegraph.errors import Part, ThemegraphError, UnavailableError, spelled
from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.http import STATUS_OF_CODE, STATUS_OF_KIND, Problem, as_field

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 2

logger = logging.getLogger(__name__)


def problem_of(error: Exception) -> Problem:
    """Describe an error for a caller. One that was not raised on purpose is logged instead."""
    parts: list[Part] = []
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        error = UnavailableError("disk_full", "The API's disk is full. Free some space.")
    if isinstance(error, ThemegraphError):
        by_kind = (status for kind, status in STATUS_OF_KIND.items() if isinstance(error, kind))
        status = STATUS_OF_CODE.get(error.code) or next(by_kind, 500)
        parts = [_whole(part) if isinstance(part, str) else part for part in error.parts]
        code, detail = error.code, spelled(parts, as_field)
    elif isinstance(error, RequestEntityTooLarge):
        status, code = 413, "file_too_large"
        detail = f"A file or a batch has at most {MAX_FILE_BYTES // 2**20} MB. Split it."
    elif isinstance(error, HTTPException):
        status, detail = error.code or 500, error.description or error.name
        code = error.name.lower().replace(" ", "_")
    else:
        logger.error("A request failed.", exc_info=error)
        status, code, detail = 500, "internal_error", "Something went wrong. See the API's log."
    title = HTTPStatus(status).phrase
    return Problem(title=title, status=status, detail=_whole(detail), code=code, parts=parts)


def _whole(text: str) -> str:
    """A message may quote half a character, which JSON cannot carry."""
    return text.encode(errors="replace").decode()


def problem_response(error: Exception) -> Response:
    """Make the response for an error, with the headers that its status calls for."""
    problem = problem_of(error)
    response = Response(problem.model_dump_json(), problem.status, mimetype=MEDIA_TYPE)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if problem.status in (429, 503, 507):
        response.headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    if allowed := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(allowed)
    return response
