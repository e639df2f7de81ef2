"""The HTTP routes, which are private to the page, and the guard that refuses other sites."""

import json
import re
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from perpend.errors import PerpendError
from perpend.explorer._handlers import Gone, Handlers
from perpend.explorer._requests import Fields
from perpend.messages import Text, speaking

MAX_JSON, MAX_FILE = 2 << 20, 32 << 20

_IS_LOCAL = re.compile(rb"(?:127\.0\.0\.1|localhost)(?::[0-9]{1,5})?").fullmatch
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Endpoint = Callable[[Request], Awaitable[Response]]


def application(handlers: Handlers) -> ASGIApp:
    """Build the ASGI application: the page's files, and a route for each handler."""

    async def nothing(_: Request) -> Response:
        return Response(status_code=204)

    def api(name: str, answer: Callable[[Fields], Any], quick: bool = False) -> Route:
        return Route(f"/api/{name}", _endpoint(answer, quick, raw=name == "file"), methods=["POST"])

    routes = [
        Route("/api/ping", nothing, methods=["GET", "POST"]),
        api("click", handlers.click, quick=True),
        api("start", handlers.start, quick=True),
        api("graph", handlers.graph),
        api("view", handlers.view),
        api("file", handlers.file),
        api("example", handlers.example),
        api("quiz", handlers.quiz),
    ]
    for file in files("perpend.explorer").joinpath("page").iterdir():
        path = "/" + file.name.replace("index.html", "")
        routes.append(
            Route(path, _static_file(file.read_bytes(), _TYPES[file.name.rpartition(".")[2]]))
        )
    return _guarded(Starlette(routes=routes))


def _guarded(app: ASGIApp) -> ASGIApp:
    """Refuse a request whose Host or Origin is not this server's.

    Another site can reach this port through a browser, from its own page or by DNS rebinding.
    """

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"")
        own = _IS_LOCAL(host) and headers.get(b"origin") in (None, b"http://" + host)
        await (app if own else Response(status_code=403))(scope, receive, send)

    return guard


def _static_file(content: bytes, kind: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=kind, headers=_PAGE_HEADERS)

    return endpoint


def _endpoint(answer: Callable[[Fields], Any], quick: bool, raw: bool) -> Endpoint:
    """Wrap a handler as an endpoint.

    A `quick` handler takes time linear in the graph, and runs on the event loop; any other runs in
    a thread. With `raw`, the body is an uploaded file, and the other fields are in the query.
    """
    most = MAX_FILE if raw else MAX_JSON

    def respond(body: bytes, query: dict[str, str], language: str) -> Response:
        with speaking(language):
            try:
                fields = {**query, "data": body} if raw else _object(body)
                return _json(answer(Fields(fields)))
            except PerpendError as error:
                return _json(_error_json(error), 410 if isinstance(error, Gone) else 400)

    async def endpoint(request: Request) -> Response:
        language = "zh" if request.scope["query_string"].startswith(b"lang=zh") else "en"
        body = bytearray()
        try:
            async for piece in request.stream():
                body += piece
                if len(body) > most:
                    with speaking(language):
                        return _json({"error": str(Text("explore.bytes", limit=most >> 20))}, 413)
        except ClientDisconnect:
            return Response(status_code=400)
        query = dict(request.query_params) if raw else {}
        if quick:
            return respond(bytes(body), query, language)
        return await run_in_threadpool(respond, bytes(body), query, language)

    return endpoint


def _json(value: object, status: int = 200) -> Response:
    """Respond with ASCII JSON, which unlike UTF-8 can carry a lone surrogate."""
    return Response(json.dumps(value), status, media_type=JSONResponse.media_type)


def _object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise PerpendError(Text("explore.request", key="JSON"))
    return value


def _error_json(error: PerpendError) -> dict[str, Any]:
    """The message, with any line and column as fields, so that the page can mark the place."""
    blanks = getattr(error.args[0], "blanks", {})
    if blanks.keys() >= {"line", "cause"}:
        cause = Text("place.line", line=blanks["line"], cause=blanks["cause"])
        return {"error": str(cause), "line": blanks["line"], "column": blanks.get("column", 1)}
    return {"error": str(error)}
