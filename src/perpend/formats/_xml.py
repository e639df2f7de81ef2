"""An XML tree whose elements know their lines. No entity is expanded, and nothing is fetched."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from perpend._support.extras import need
from perpend._support.text_positions import error_on_line
from perpend.errors import PerpendError
from perpend.graphs import MAX_NESTING
from perpend.messages import Text, printable

_DECLARATION = re.compile(r"\A(\s*+)<\?xml\s[^>\n]*+>", re.IGNORECASE)
"""The text is decoded already, and XMLBIF 0.2 spells its declaration as XML does not allow."""


class Element:
    """An XML element, with the line of its start tag."""

    __slots__ = ("attributes", "children", "line", "pieces", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag
        """Without its namespace, and in lower case."""
        self.attributes, self.line = attributes, line
        self.children: list[Element] = []
        self.pieces: list[str] = []

    @property
    def text(self) -> str:
        """Its own text, without that of its children and without white space at the ends."""
        return "".join(self.pieces).strip()

    def all(self, *tags: str) -> list["Element"]:
        """The children that have one of these tags."""
        return [child for child in self.children if child.tag in tags]

    def below(self, tag: str) -> Iterator["Element"]:
        """The outermost descendants that have this tag."""
        for child in self.children:
            if child.tag == tag:
                yield child
            else:
                yield from child.below(tag)

    def one(self, tag: str) -> "Element":
        """The child with this tag, of which there must be exactly one."""
        found = self.all(tag)
        if len(found) != 1:
            raise self.error(Text("xml.one", parent=self.tag, tag=tag, count=len(found)))
        return found[0]

    def needs(self, key: str) -> str:
        """The value of an attribute that must be there."""
        if not self.attributes.get(key):
            raise self.error(Text("xml.attribute", tag=self.tag, key=key))
        return self.attributes[key]

    def error(self, cause: object) -> PerpendError:
        """An error on this element's line."""
        return error_on_line(self.line, cause)


class _Tree:
    """The target of the parser. `open` holds the elements whose end tags are still to come."""

    def __init__(self) -> None:
        self.open = [Element("", {}, 1)]
        self.expat: Any = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        made = Element(tag.rpartition("}")[2].lower(), attributes, self.expat.CurrentLineNumber)
        if len(self.open) > MAX_NESTING:
            raise made.error(Text("limit.nesting", limit=MAX_NESTING))
        self.open[-1].children.append(made)
        self.open.append(made)

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        self.open.pop()


def parse_xml(text: str, root: str) -> Element:
    """The root element of a document, which must have the tag `root`."""
    defused, tree = need("defusedxml.ElementTree", "formats"), _Tree()
    parser = defused.DefusedXMLParser(target=tree)
    tree.expat = parser.parser
    try:
        parser.feed(_DECLARATION.sub(r"\1", text))
        parser.close()
    except ParseError as error:
        cause = Text("file.invalid", format="XML", reason=str(ErrorString(error.code)))
        raise error_on_line(error.position[0], cause) from None
    except need("defusedxml", "formats").DefusedXmlException:
        raise error_on_line(tree.expat.CurrentLineNumber, Text("xml.entity")) from None
    found = tree.open.pop().children[0]
    if found.tag != root:
        raise found.error(Text("syntax.expected", what=f"<{root}>", found=f"<{found.tag[:60]}>"))
    return found


def xml_text(name: str) -> str:
    """A name as a reader that strips the text of its elements will find it."""
    return printable(name).strip() or "_"
