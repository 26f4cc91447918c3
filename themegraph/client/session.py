"""Requests to the service: authenticated, retried while it is busy or away, and paged."""

import os
import time
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, Self, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from themegraph.errors import AccessError, InputError, LimitError, ThemegraphError, UnavailableError
from themegraph.model.http import STATUS_OF_CODE, STATUS_OF_KIND, Page, Problem, path_segment
from themegraph.runtime.settings import load_settings
from themegraph.runtime.trust import tls_context

M = TypeVar("M", bound=BaseModel)
Route = tuple[str | int, ...]

_KIND_OF_STATUS = {status: kind for kind, status in STATUS_OF_KIND.items()}
_KIND_OF_STATUS |= {400: InputError, 401: AccessError}
_PROXY_LIMIT = (
    " A proxy there refuses a body this large. Raise its limit: in nginx, client_max_body_size."
)


class Session:
    """A connection to the service. It may repeat a request, which never repeats its work."""

    def __init__(
        self, url: str | None = None, api_key: str | None = None, patience: float = 120
    ) -> None:
        """Without a URL and key, those of the settings or the local stack are used.

        `patience` is how many seconds an outage may last. A full queue is waited out however long.
        """
        settings = load_settings()
        self.url, self.patience = (url or settings.url).rstrip("/"), patience
        api_key = api_key or os.environ.get("THEMEGRAPH_API_KEY")
        if not api_key and settings.api_key and self.url == settings.url:  # never to another host
            api_key = settings.api_key.get_secret_value()
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx.Timeout(600, connect=5),
            verify=tls_context(),
            trust_env=httpx.URL(self.url).host not in ("127.0.0.1", "localhost", "::1"),
        )
        self._has_answered = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to the service. Leaving a `with` block does the same."""
        self._http.close()

    def _call(self, model: type[M], method: str, route: Route, **request: Any) -> M:
        """Older stores can hold metadata that is nested too deep for pydantic's own parser."""
        return model.model_validate(self._send(method, route, **request).json(), extra="ignore")

    def _items(
        self, page: type[Page[M]], route: Route, params: Mapping[str, object]
    ) -> Iterator[M]:
        """The items of every page. Each page is fetched when it is reached."""
        while True:
            found = self._call(page, "GET", route, params=params)
            yield from found.items
            if not found.next:
                return
            params = {**params, "cursor": found.next}

    def _best(
        self, page: type[Page[M]], route: Route, params: Mapping[str, object], limit: int
    ) -> list[M]:
        items = self._items(page, route, {**params, "limit": min(limit, 200)})
        return list(islice(items, limit))

    def _send(
        self,
        method: str,
        route: Route,
        params: Mapping[str, Any] | None = None,
        stream: bool = False,
        **body: Any,
    ) -> httpx.Response:
        url = f"{self.url}/v1/{'/'.join(path_segment(str(part)) for part in route)}"
        given = {name: value for name, value in (params or {}).items() if value is not None}
        deadline = time.monotonic() + self.patience
        while True:
            try:
                request = self._http.build_request(method, url, params=given, **body)
                response = self._http.send(request, stream=stream)
            except httpx.TransportError as error:
                if not self._has_answered or time.monotonic() > deadline:
                    raise self._unreachable(error) from None
                time.sleep(0.5)
                continue
            self._has_answered = True
            if response.is_success:
                return response
            response.read()
            if response.status_code == STATUS_OF_CODE["queue_full"]:
                deadline = time.monotonic() + self.patience
            elif response.status_code not in (502, 503, 504) or time.monotonic() > deadline:
                raise self._refusal(response)
            pause = response.headers.get("Retry-After", "")
            time.sleep(int(pause) if pause.isdecimal() else 1)

    def _unreachable(self, error: Exception) -> UnavailableError:
        return UnavailableError(
            "unreachable",
            f"No themegraph answers at {self.url} ({error}). Start one with `themegraph up`, "
            "or set THEMEGRAPH_API_URL and THEMEGRAPH_API_KEY.",
        )

    def _refusal(self, response: httpx.Response) -> ThemegraphError:
        kind = _KIND_OF_STATUS.get(response.status_code, UnavailableError)
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:  # a proxy's own page
            advice = _PROXY_LIMIT if kind is LimitError else ""
            return kind("http_error", f"{self.url} answered {response.status_code}.{advice}")
        return kind(problem.code, *(problem.parts or [problem.detail]))
