"""What is done with each request. The page holds the state; this holds only what is parsed."""

import hashlib
import pickle
import threading
from collections import OrderedDict
from typing import Any, Generic, TypeVar

from perpend.errors import PerpendError
from perpend.explorer import _editing, _opening, _practice, _views
from perpend.explorer._click import Board, warm_up
from perpend.explorer._requests import Asked
from perpend.explorer._worker import Worker
from perpend.graphs import EXAMPLE_NAMES
from perpend.messages import Text, current_language
from perpend.messages.catalogue import CATALOGUE

T = TypeVar("T")

_SHARED_WORDS = ("key.", "tag.selected")


class Gone(PerpendError):
    """The server has forgotten a graph or a model, which the page can send again."""


class _Recent(Generic[T]):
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


class Desk:
    """Whatever may take long goes to a process that can be ended: one for edits, one for views."""

    def __init__(self, value: Any) -> None:
        self._first, self._first_tables = _opening.opened(value)
        self._id = _key_of(pickle.dumps((self._first, self._first_tables is None)))
        self._language = current_language()
        self._boards, self._tables = _Recent[Board](32), _Recent[bytes](4)
        self._editor, self._viewer = Worker(), Worker()

    def warm_up(self) -> None:
        self._editor.start()
        self._viewer.start()
        threading.Thread(target=warm_up, daemon=True).start()

    def close(self) -> None:
        self._editor.close()
        self._viewer.close()

    def start(self, _: Asked) -> dict[str, Any]:
        words = {k: v for k, v in CATALOGUE.items() if k.startswith(("page.", *_SHARED_WORDS))}
        first = self._first | {"tables": self._first_tables and "start"}
        return {
            "id": self._id,
            "language": self._language,
            "words": words,
            "examples": EXAMPLE_NAMES,
            **first,
        }

    def file(self, asked: Asked) -> dict[str, Any]:
        """Of the name, only the suffix is used."""
        found, tables = self._editor.call(_opening.from_file, asked.text("name"), asked.data())
        return dict(found, tables=tables and self._tables.keep(asked.data(), tables))

    def example(self, asked: Asked) -> dict[str, Any]:
        found, tables = self._editor.call(_opening.from_example, asked.text("name"))
        return dict(found, tables=tables and self._tables.keep(asked.text("name").encode(), tables))

    def graph(self, asked: Asked) -> dict[str, Any]:
        arguments = asked.text("text"), asked.names("edit"), asked.places()
        graph, shown = self._editor.call(_editing.laid_out, *arguments)
        source = shown["text"].encode(errors="surrogatepass")
        return dict(shown, key=graph and self._boards.keep(source, Board(graph)))

    def _board(self, asked: Asked) -> Board:
        if (board := self._boards.get(asked.text("key"))) is None:
            raise Gone(Text("explore.gone"))
        return board

    def click(self, asked: Asked) -> dict[str, Any]:
        return self._board(asked).answer(asked.names("x"), asked.names("y"), asked.names("given"))

    def view(self, asked: Asked) -> Any:
        key = asked.text("tables")
        tables = self._first_tables if key == "start" else self._tables.get(key)
        if key and tables is None:
            raise Gone(Text("explore.gone"))
        return self._viewer.call(_views.view, self._board(asked).graph, tables, asked)

    def quiz(self, asked: Asked) -> Any:
        arguments = asked.number("seed"), asked.number("number"), asked.text("reply")
        return self._viewer.call(_practice.page_of, *arguments)
