"""`explore`: start the server in a thread, and stop it."""

import socket
import threading
import webbrowser
from contextlib import suppress
from html import escape
from typing import Self

from perpend._support.arguments import whole_number
from perpend._support.extras import need
from perpend.errors import PerpendError
from perpend.graphs import GraphLike, graph_of
from perpend.messages import Text
from perpend.models import example_model, has_tables, model_of

HOST = "127.0.0.1"
_PORT = 8620
"""Tried first, since a browser keeps the page's state for each port apart."""


class Explorer:
    """What `explore` gives: a server that runs until it is stopped, or its `with` block ends."""

    def __init__(self, value: GraphLike, port: int | None) -> None:
        uvicorn, _ = need("uvicorn", "draw"), need("starlette", "draw")
        from perpend.explorer._app import application
        from perpend.explorer._handlers import Handlers

        self._handlers = Handlers(value)
        self._socket = _listening(port)
        self._url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            application(self._handlers),
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="none",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([self._socket],), daemon=True
        )
        self._thread.start()
        self._handlers.warm_up()

    @property
    def url(self) -> str:
        return self._url

    def wait(self) -> None:
        """Return once it is stopped. A script calls this so as not to end at once."""
        while self._thread.is_alive():
            self._thread.join(0.2)

    def stop(self) -> None:
        self._server.should_exit = True
        self._handlers.close()
        self._thread.join()
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<Explorer: {self._url}>"

    def _repr_html_(self) -> str:
        return f'<a href="{self._url}" target="_blank">{escape(self._url)}</a>'


def explore(
    g: GraphLike | None = None, *, port: int | None = None, browser: bool = True
) -> Explorer:
    """Serve the explorer on this machine alone, for a graph or a model, and open it in a browser.

    It returns at once; in a script, write `explore(g).wait()`. Port 0 is any free one.
    """
    value = example_model("diamond") if g is None else model_of(g) if has_tables(g) else graph_of(g)
    page = Explorer(value, None if port is None else whole_number("port", port, 0, 65535))
    if browser:
        threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
    return page


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(PerpendError):
            return _listening(_PORT)
    try:
        made = socket.create_server((HOST, port or 0))
    except OSError as error:
        raise PerpendError(Text("explore.port", port=str(port), reason=error.strerror)) from None
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Each connection inherits this.
    return made
