"""The handler of each request.

The page holds all state. The server only caches parsed graphs and pickled models, which the page
names by a key. The key of a model travels in the field `tables`.
"""

import hashlib
import pickle
import threading
from collections import OrderedDict
from typing import Any, Generic, TypeVar

from perpend.errors import PerpendError
from perpend.explorer import _editing, _opening, _practice, _views
from perpend.explorer._click import answer_click, warm_up
from perpend.explorer._page_graph import PageGraph
from perpend.explorer._requests import Fields
from perpend.explorer._worker import Worker
from perpend.graphs import EXAMPLE_NAMES
from perpend.messages import Text, current_language
from perpend.messages.catalogue import CATALOGUE

T = TypeVar("T")

_SHARED_WORDS = ("key.", "tag.selected")


class Gone(PerpendError):
    """The server has forgotten a graph or a model, which the page can send again."""


class _RecentCache(Generic[T]):
    """The most recently used values, each under the hash of its source. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._values: OrderedDict[str, T] = OrderedDict()

    def keep(self, source: bytes, value: T) -> str:
        key = _key_of(source)
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        return key

    def get(self, key: str) -> T | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)


def _key_of(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:24]


class Handlers:
    """A method for each route.

    Whatever may take long runs in a worker process that can be ended: one for edits, one for views.
    """

    def __init__(self, value: Any) -> None:
        self._first, self._first_model = _opening.opened(value)
        self._id = _key_of(pickle.dumps((self._first, self._first_model is None)))
        self._language = current_language()
        self._graphs, self._models = _RecentCache[PageGraph](32), _RecentCache[bytes](4)
        self._editor, self._viewer = Worker(), Worker()

    def warm_up(self) -> None:
        self._editor.start()
        self._viewer.start()
        threading.Thread(target=warm_up, daemon=True).start()

    def close(self) -> None:
        self._editor.close()
        self._viewer.close()

    def start(self, _: Fields) -> dict[str, Any]:
        """The first graph, and the page's own words in both languages."""
        words = {k: v for k, v in CATALOGUE.items() if k.startswith(("page.", *_SHARED_WORDS))}
        first = self._first | {"tables": self._first_model and "start"}
        return {
            "id": self._id,
            "language": self._language,
            "words": words,
            "examples": EXAMPLE_NAMES,
            **first,
        }

    def file(self, fields: Fields) -> dict[str, Any]:
        """Open an uploaded file. Its name only gives the format, and is never used as a path."""
        found, model = self._editor.call(_opening.from_file, fields.text("name"), fields.data())
        return dict(found, tables=model and self._models.keep(fields.data(), model))

    def example(self, fields: Fields) -> dict[str, Any]:
        """Open a built-in example."""
        found, model = self._editor.call(_opening.from_example, fields.text("name"))
        return dict(found, tables=model and self._models.keep(fields.text("name").encode(), model))

    def graph(self, fields: Fields) -> dict[str, Any]:
        """Parse the page's text, apply an edit if there is one, and lay the graph out."""
        arguments = fields.text("text"), fields.names("edit"), fields.places()
        graph, shown = self._editor.call(_editing.laid_out, *arguments)
        source = shown["text"].encode(errors="surrogatepass")
        return dict(shown, key=graph and self._graphs.keep(source, PageGraph(graph)))

    def _page_graph(self, fields: Fields) -> PageGraph:
        if (page := self._graphs.get(fields.text("key"))) is None:
            raise Gone(Text("explore.gone"))
        return page

    def click(self, fields: Fields) -> dict[str, Any]:
        """Answer the question on the page."""
        x, y, given = map(fields.names, ("x", "y", "given"))
        return answer_click(self._page_graph(fields), x, y, given)

    def view(self, fields: Fields) -> Any:
        """Fill one of the tabs, or export the graph as text or SVG."""
        key = fields.text("tables")
        model = self._first_model if key == "start" else self._models.get(key)
        if key and model is None:
            raise Gone(Text("explore.gone"))
        return self._viewer.call(_views.view, self._page_graph(fields).graph, model, fields)

    def quiz(self, fields: Fields) -> Any:
        """Pose a practice question, or mark a reply."""
        arguments = fields.number("seed"), fields.number("number"), fields.text("reply")
        return self._viewer.call(_practice.page_of, *arguments)
