"""What the attributes in square brackets mean. A slip that would change answers is refused."""

from perpend.errors import PerpendError
from perpend.graphs._builder import Builder
from perpend.graphs._marks import FLAGS, edge_key
from perpend.graphs._names import near_names
from perpend.messages import Text

_FLAG_OF = {flag: flag for flag in FLAGS} | {
    "e": "exposure",
    "source": "exposure",
    "o": "outcome",
    "target": "outcome",
    "a": "adjusted",
    "l": "latent",
    "u": "latent",
    "unobserved": "latent",
    "s": "selected",
}
_LIKE_LATENT = ("hidden", "unmeasured", "隐变量", "潜变量", "隐藏")
_LIKE_GIVEN = ("observed", "given", "conditioned", "观测", "已观测", "给定")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")


def mark_nodes(builder: Builder, names: list[str], key: str, value: str | None) -> Text | None:
    """Returns a warning, if there is one."""
    word, said = key.lower(), "yes" if value is None else value.lower()
    if word in _FLAG_OF:
        builder.flag(_FLAG_OF[word], names)
        return Text("notation.flag_value", flag=key, value=value) if said in _NO else None
    if word in _LIKE_GIVEN and value is None:
        raise PerpendError(Text("notation.observed", text=key))
    if meant := _flag_meant(word, said):
        raise PerpendError(Text("notation.flag", text=key, flag=meant))
    for name in names:
        if word == "pos":
            builder.place(name, value)
        else:
            builder.marks.of_nodes.setdefault(name, {})[key] = value
    return None


def mark_edges(
    builder: Builder, links: list[tuple[list[str], str, list[str]]], key: str, value: str | None
) -> None:
    if value is None and key.lower() in _FLAG_OF:
        raise PerpendError(Text("notation.flag_on_edge", flag=key))
    if key == "dir" and value in ("back", "both", "none"):
        raise PerpendError(Text("notation.dot", text=f"dir={value}"))
    for left, mark, right in links:
        for a in left:
            for b in right:
                edge = edge_key((b, "->", a) if mark == "<-" else (a, mark, b))
                builder.marks.of_edges.setdefault(edge, {})[key] = value


def _flag_meant(word: str, said: str) -> str | None:
    """The flag that an unknown word is a slip for."""
    if word == "observed":
        return "latent" if said in _NO else None
    if said not in _YES:
        return None
    if word in _LIKE_LATENT:
        return "latent"
    return next(iter(near_names(word, FLAGS)), None) if len(word) > 3 else None
