"""A note in a file on the names that its writer had to change, so that they can be restored.

NET and XDSL allow only identifiers as names, but let a node have attributes that other programs
pass over. A note is such an attribute. It pairs each written word with the original, encoded as in
a URL's query. If someone renames a node in another program, its note no longer applies.
"""

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import parse_qsl, urlencode

NAME_NOTE, STATES_NOTE = "perpend_name", "perpend_outcomes"


def notes_on(
    name: str, word: str, states: Sequence[str], state_words: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """The key and the text of each note for a node that is written as `word`."""
    for key, words, originals in ((NAME_NOTE, [word], [name]), (STATES_NOTE, state_words, states)):
        if changed := [pair for pair in zip(words, originals, strict=True) if pair[0] != pair[1]]:
            yield key, urlencode(changed, errors="backslashreplace")


def originals_in(note: str) -> dict[str, str]:
    """The original of each word that a note lists."""
    return dict(parse_qsl(note))


def restored(words: Sequence[str], originals: Mapping[str, str]) -> Sequence[str]:
    """The original of each word; or the words as they are, if two would become the same."""
    names = [originals.get(word, word) for word in words]
    return names if len(set(names)) == len(names) else words
