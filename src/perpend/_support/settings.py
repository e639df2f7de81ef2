"""Choices that hold for the whole process."""

from perpend import messages
from perpend.errors import PerpendError
from perpend.messages import Text


def set_language(language: str | None) -> None:
    """Explain and report errors in English ("en") or Chinese ("zh"); None follows the locale."""
    code = None if language is None else messages.language_named(str(language))
    if language is not None and code is None:
        raise PerpendError(Text("language.unknown", language=str(language)))
    messages.choose_language(code)
