"""Choices that hold for the whole process."""

from perpend import messages
from perpend.errors import PerpendError
from perpend.messages import Text


def set_language(language: str | None) -> None:
    """Choose the language of explanations, errors and warnings, for the whole process.

    A result is put into words when it is printed, so one that was computed earlier follows too.

    Parameters
    ----------
    language : str or None
        `"en"` for English or `"zh"` for Chinese; a locale such as `"zh_CN.UTF-8"` also works.
        `None` follows the locale, with English for any other language.

    Raises
    ------
    PerpendError
        If the language is neither English nor Chinese.

    Examples
    --------
    >>> import perpend as pp
    >>> answer = pp.explain(pp.graph("a -> b -> c"), "a", "c", given="b")
    >>> pp.set_language("zh")
    >>> "分离" in str(answer)
    True
    >>> pp.set_language(None)
    """
    code = None if language is None else messages.language_named(str(language))
    if language is not None and code is None:
        raise PerpendError(Text("language.unknown", language=str(language)))
    messages.choose_language(code)
