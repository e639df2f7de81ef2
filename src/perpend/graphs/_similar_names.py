"""The warning about distinct nodes whose names differ only in case or in Unicode form."""

from collections.abc import Collection
from itertools import compress
from unicodedata import normalize

import numpy as np

from perpend._support.names import folded, in_braces, show
from perpend.errors import warn
from perpend.messages import Listing, Text

_MOST_GROUPS = 5


def warn_of_similar_names(names: Collection[str]) -> None:
    """Warn of names such as `lung` and `Lung`, which a slip of the keyboard makes two nodes.

    Whoever takes the names of a new graph from the user calls this once. A graph that is derived
    from another is not checked again.
    """
    visibly_different = []
    for group in _similar_groups(names):
        composed = {normalize("NFC", name) for name in group}
        if len(composed) == 1:
            warn(Text("name.spellings", name=show(composed.pop())))
        else:
            visibly_different.append(in_braces(group))
    if visibly_different:
        groups = Listing(visibly_different, len(visibly_different), _MOST_GROUPS)
        warn(Text("name.similar", groups=groups))


def _similar_groups(names: Collection[str]) -> list[list[str]]:
    """Only the hashes of the folded names are kept, so a large graph needs no second index."""
    fold = str.lower if all(map(str.isascii, names)) else folded
    hashes = np.fromiter(map(hash, map(fold, names)), np.int64, len(names))
    ordered = np.sort(hashes)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeated):
        return []
    groups: dict[str, list[str]] = {}
    for name in compress(names, np.isin(hashes, repeated)):
        groups.setdefault(fold(name), []).append(name)
    return [group for group in groups.values() if len(group) > 1]
