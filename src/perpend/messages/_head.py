"""The start of a lazy list, printed as it comes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Generic, TypeVar

from perpend.messages._text import Text

T = TypeVar("T")


class GaveUp(Exception):
    """Raised by a list whose next item, if there is one, takes too long to find."""


class Head(Generic[T]):
    """At most `limit` items, or all if that is 0. It can be read once, and holds none of them."""

    def __init__(self, items: Iterable[T], limit: int) -> None:
        self._rest, self._limit = iter(items), limit
        self._count = 0
        self._cut: Text | None = None

    def __iter__(self) -> Iterator[T]:
        try:
            for item in islice(self._rest, self._limit or None):
                self._count += 1
                yield item
            if list(islice(self._rest, 1)):
                self._cut = Text("list.goes_on", shown=self._count)
        except GaveUp:
            self._cut = Text("list.gave_up")

    def complete(self) -> bool:
        """Once it has been read: whether that was the whole list."""
        return self._cut is None

    def section(self, title: object, empty: object = None) -> Iterator[object]:
        """One line for each item, under a title; or, if there is no item, the line `empty`."""
        for item in self:
            if self._count == 1:
                yield title
            yield f"  {item}"
        if self._cut:
            yield f"  {self._cut}"
        elif not self._count and empty:
            yield empty


def evaluated(values: Mapping[str, Any]) -> dict[str, Any]:
    """JSON values, with each `Head` read and each function called, in order."""
    plain = {}
    for key, value in values.items():
        if isinstance(value, Head):
            plain[key] = list(value)
        elif callable(value):
            plain[key] = value()
        else:
            plain[key] = value
    return plain
