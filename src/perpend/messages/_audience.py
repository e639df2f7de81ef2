"""Advice in the reader's terms: flags on the command line, and arguments in Python.

A template writes `[[--ignore {column}|ignore={column!r}]]`, and one half is chosen when it is
printed. There `!r` gives a name, or a listing of names, as a Python literal.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

_CHOICE = re.compile(r"\[\[(.*?)\|(.*?)\]\](?!\])", re.DOTALL)

_command_line = False


@contextmanager
def on_command_line() -> Iterator[None]:
    """Meanwhile, messages cite flags instead of Python's arguments."""
    global _command_line
    before, _command_line = _command_line, True
    try:
        yield
    finally:
        _command_line = before


def for_reader(template: str) -> str:
    """The template with only the half of each choice that suits the current reader."""
    if "[[" not in template:
        return template
    return _CHOICE.sub(r"\1" if _command_line else r"\2", template)


class Quoted(str):
    """A name in quotes or with escapes, whose `repr` is that of the name itself."""

    _name: str

    @classmethod
    def of(cls, name: str, shown: str) -> Self:
        made = cls(shown)
        made._name = str(name)
        return made

    def __repr__(self) -> str:
        return repr(self._name)
