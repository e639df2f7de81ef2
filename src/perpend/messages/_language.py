"""Which language to speak: the chosen one, else the locale's, else English."""

import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "zh")
"""In the order of the texts in a catalogue entry."""

# Windows names a locale "Chinese (Simplified)_China" where others say "zh_CN".
_CODES = {"en": "en", "english": "en", "zh": "zh", "chinese": "zh", "中文": "zh"}

_chosen: str | None = None
_in_this_context: ContextVar[str | None] = ContextVar("language", default=None)


def language_named(name: str) -> str | None:
    """The code of the language that a name or locale such as "zh_CN.UTF-8" stands for."""
    return _CODES.get(re.split(r"[-_. ]", name.lower())[0])


def choose_language(code: str | None) -> None:
    """Choose the language of the whole process; None follows the locale."""
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak a language meanwhile, in this thread or task alone."""
    token = _in_this_context.set(code)
    try:
        yield
    finally:
        _in_this_context.reset(token)


def current_language() -> str:
    return _in_this_context.get() or _chosen or language_named(_locale()) or "en"


def _locale() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return locale.setlocale(locale.LC_CTYPE)
