"""Write docs/python.md from the docstrings: `python run.py --reference`.

`reference_template.md` gives the introduction and the topics. There `{{ reasoning.effects }}`
stands for the public names defined in that package, and not in a subpackage with its own topic.
"""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from textwrap import dedent

from numpydoc.docscrape import NumpyDocString

import perpend

TEMPLATE = Path(__file__).with_name("reference_template.md")
PAGE = Path(__file__).resolve().parent.parent / "docs" / "python.md"

_NOTICE = "<!-- Generated from the docstrings by `python run.py --reference`. Do not edit. -->"
_BLANK = re.compile(r"\{\{ (.+?) \}\}")
_LISTS = ("Parameters", "Other Parameters", "Attributes", "Returns", "Yields", "Raises", "Warns")
_CODE_SPAN = re.compile(r"(``.+?``|`[^`]+`)", re.DOTALL)


def reference() -> str:
    """The text of the page."""
    template = TEMPLATE.read_text(encoding="utf-8")
    topics = {blank: [] for blank in _BLANK.findall(template) if blank != "contents"}
    for name in perpend.__all__:
        module = f"{getattr(perpend, name).__module__}."
        packages = [topic for topic in topics if module.startswith(f"perpend.{topic}.")]
        topics[max(packages, key=len, default="everything else")].append(name)
    for names in topics.values():
        names.sort(key=lambda name: (inspect.isclass(getattr(perpend, name)), name))
    filled = {topic: "\n\n".join(_topic(names)) for topic, names in topics.items()}
    filled["contents"] = f"{_NOTICE}\n\n{_contents(template, topics)}"
    return _BLANK.sub(lambda blank: filled[blank[1]], template)


def members(public_class: type) -> dict[str, object]:
    """The public methods and properties that Perpend defines, but for those of a public base."""
    covered = {each for base in _public_bases(public_class) for each in base.__mro__}
    found = {}
    for owner in reversed(public_class.__mro__):
        if owner not in covered and owner.__module__.partition(".")[0] == "perpend":
            found |= vars(owner)
    return {
        name: member
        for name, member in sorted(found.items())
        if not name.startswith("_")
        if is_property(member) or inspect.isfunction(getattr(member, "__func__", member))
        # scikit-learn adds methods to the subclasses of its own classes.
        if is_property(member) or member.__module__.startswith("perpend")
    }


def is_property(member: object) -> bool:
    return isinstance(member, property | cached_property)


def _public_bases(public_class: type) -> list[type]:
    bases = public_class.__mro__[1:]
    return [base for base in bases if getattr(perpend, base.__name__, None) is base]


def _contents(template: str, topics: dict[str, list[str]]) -> str:
    rows = ["| Topic | Names |", "|---|---|"]
    for section in template.split("\n## ")[1:]:
        title = section.partition("\n")[0]
        for topic in _BLANK.findall(section):
            names = ", ".join(map(_link, topics[topic]))
            rows.append(f"| [{title}](#{_anchor(title)}) | {names} |")
    return "\n".join(rows)


def _heading(name: str) -> str:
    """A class is marked as one, or `Graph` and `graph` would have the same anchor."""
    return f"class {name}" if inspect.isclass(getattr(perpend, name)) else name


def _anchor(heading: str) -> str:
    return heading.lower().replace(" ", "-")


def _link(name: str) -> str:
    return f"[`{name}`](#{_anchor(_heading(name))})"


def _topic(names: list[str]) -> Iterator[str]:
    for name in names:
        value = getattr(perpend, name)
        yield f"### {_heading(name)}"
        if inspect.isclass(value):
            yield from _class(name, value)
        else:
            yield _signature(name, value)
            yield from _sections(_parsed(value))


def _class(name: str, public_class: type) -> Iterator[str]:
    docstring = _parsed(public_class)
    if docstring["Parameters"]:  # A result class is not called, and has none.
        yield _signature(name, public_class)
    for base in _public_bases(public_class)[:1]:
        yield f"A subclass of {_link(base.__name__)}."
    listed = {each.strip() for entry in docstring["Attributes"] for each in entry.name.split(",")}
    methods, properties = [], []
    for member_name, member in members(public_class).items():
        if not is_property(member):
            methods.append(member_name)
        elif member_name not in listed:
            parsed = _parsed(getattr(public_class, member_name))
            description = [*parsed["Summary"], "", *parsed["Extended Summary"]]
            properties.append((member_name, "", description))
    docstring["Attributes"] = [*docstring["Attributes"], *properties]
    yield from _sections(docstring)
    for method_name in methods:
        method = getattr(public_class, method_name)
        yield f"#### {name}.{method_name}"
        yield _signature(method_name, method)
        yield from _sections(_parsed(method))


def _parsed(value: object) -> NumpyDocString:
    return NumpyDocString(inspect.getdoc(value) or "")


def _signature(name: str, function: object) -> str:
    """Without annotations: the docstring gives the types in the user's terms."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    text = f"{name}{inspect.Signature(parameters)}"
    if len(text) > 88:
        arguments = re.sub(r", (?=[\w*]+(=|,|$))", ",\n    ", text[len(name) + 1 : -1])
        text = f"{name}(\n    {arguments},\n)"
    return f"```python\n{text}\n```"


def _sections(docstring: NumpyDocString) -> Iterator[str]:
    yield from _prose([*docstring["Summary"], "", *docstring["Extended Summary"]])
    for title in _LISTS:
        if docstring[title]:
            yield f"**{title}**"
            yield "\n".join(_entry(*entry) for entry in docstring[title])
    if docstring["See Also"]:
        yield "**See also**"
        yield "\n".join(_related(*entry) for entry in docstring["See Also"])
    for title in ("Warnings", "Notes", "References", "Examples"):
        if docstring[title]:
            yield f"**{title}**"
            yield from _prose(docstring[title])


def _entry(name: str, kind: str, description: list[str]) -> str:
    kind = _inline(kind)
    if name:
        head = ", ".join(f"`{each.strip()}`" for each in name.replace("\\", "").split(","))
        head += f" ({kind})" if kind else ""
    else:
        head = kind
    text = "\n\n".join(_prose(description))
    return re.sub(r"\n(?=.)", "\n    ", f"- {head}: {text}" if text else f"- {head}")


def _related(names: list[tuple[str, object]], description: list[str]) -> str:
    links = [_link(name) if name in perpend.__all__ else f"`{name}`" for name, _ in names]
    return f"- {', '.join(links)}: {_inline(' '.join(description))}".removesuffix(": ")


def _prose(lines: list[str]) -> Iterator[str]:
    """The paragraphs of some reStructuredText, as Markdown."""
    paragraphs = [list(group) for filled, group in groupby(lines, key=bool) if filled]
    for paragraph in paragraphs:
        text = "\n".join(paragraph)
        if text.lstrip().startswith(">>>"):
            yield f"```pycon\n{dedent(text).replace('<BLANKLINE>', '')}\n```"
        elif text.startswith(" "):
            yield f"```text\n{dedent(text)}\n```"
        elif text.startswith(".. ["):
            yield _inline(
                re.sub(r"^\.\. (\[\w+\])", r"- \1", re.sub(r"\n +", " ", text), flags=re.M)
            )
        else:
            yield _inline(re.sub(r"::$", ":", text))


def _inline(text: str) -> str:
    """Escape what Markdown would take for a tag, and drop the marks of roles and citations."""
    pieces = _CODE_SPAN.split(re.sub(r":\w+:(?=`)", "", text))
    for index, piece in enumerate(pieces):
        if not piece.startswith("`"):
            pieces[index] = re.sub(r"(\[\w+\])_", r"\1", piece).replace("<", "&lt;")
        elif piece.startswith("``") and "`" not in piece[2:-2]:
            pieces[index] = piece[1:-1]
    return "".join(pieces)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
