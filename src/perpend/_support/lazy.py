"""Lists that may be too long to hold, and are made as they are read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_PREVIEW = 3


class LazyList(Iterator[T]):
    """An iterator whose `repr` shows its next few items, and does not use them up.

    Parameters
    ----------
    items : iterable
        The items, which are taken only as they are asked for.
    what : str
        What the items are, in the plural.
    shown : callable
        Puts one item into words.
    """

    __slots__ = ("_ahead", "_error", "_rest", "_shown", "_what")

    def __init__(self, items: Iterable[T], what: str, shown: Callable[[T], object] = str) -> None:
        self._rest, self._what, self._shown = iter(items), what, shown
        self._ahead: deque[T] = deque()
        self._error: Exception | None = None
        """What `repr` met while it looked ahead. It is raised when the reader comes that far."""

    def __next__(self) -> T:
        if self._ahead:
            return self._ahead.popleft()
        if self._error is not None:
            error, self._error = self._error, None
            raise error
        return next(self._rest)

    def close(self) -> None:
        """End the list, as a generator's method of this name does."""
        self._rest, self._error = iter(()), None
        self._ahead.clear()

    def __repr__(self) -> str:
        try:
            for item in islice(self._rest, _PREVIEW + 1 - len(self._ahead)):
                self._ahead.append(item)
        except Exception as error:
            self._error = error
        items = [str(self._shown(item)) for item in islice(self._ahead, _PREVIEW)]
        if len(self._ahead) > _PREVIEW or self._error is not None:
            items.append("...")
        return f"<iterator of {self._what}: {'; '.join(items) or 'none'}>"
