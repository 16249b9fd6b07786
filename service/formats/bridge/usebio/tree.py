"""USEBIO's XML, parsed by defusedxml. No DTD is loaded and no entity is expanded."""

import re
from itertools import count
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from roundbook.service.formats.repairs import Repairs, fault
from roundbook.service.formats.text import lines

MOST_ELEMENTS = 1_500_000
INSTRUCTION = "roundbook"

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]{0,200}>")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)", re.S
)


class Fields(dict[str, str]):
    """Texts by name. One that the file leaves out is empty."""

    def __missing__(self, key: str) -> str:
        return ""


class Node(Element):
    """An element that knows its line in the file. Its names are in capitals, whatever the file has."""

    __slots__ = ("at",)
    at: int

    def all(self, *tags: str) -> list["Node"]:
        """The children that have one of these names."""
        return [child for child in self if isinstance(child, Node) and child.tag in tags]

    def fields(self) -> Fields:
        """The attributes, and the text of the first child of each name."""
        return Fields(self.attrib | {child.tag: (child.text or "").strip() for child in reversed(self)})


def parse(text: str, repairs: Repairs) -> tuple[Node, str]:
    """The root, and the text of roundbook's own processing instruction."""
    elements, instructions = count(1), dict[str, str]()

    def element(tag: str, attributes: dict[str, str]) -> Node:
        node = Node(_name(tag), {_name(key): value.strip() for key, value in attributes.items()})
        node.at = parser.parser.CurrentLineNumber
        if next(elements) > MOST_ELEMENTS:
            raise fault(node.at, f"The file has more than {MOST_ELEMENTS:,} elements. Export one event at a time.")
        return node

    def instruction(target: str, content: str | None) -> Element:
        instructions[target] = "".join((content or "").split())
        return Element(target)

    parser = DefusedXMLParser(target=TreeBuilder(element_factory=element, pi_factory=instruction))
    parser.parser.specified_attributes = True  # A DOCTYPE may not add attributes to every element.
    cause = ""
    try:
        parser.feed(_well_formed(text, repairs))
        cause = "the file ends inside an element"
        root = parser.close()
    except ParseError as error:
        detail = f"The XML is broken: {cause or ErrorString(error.code)}. Mend it there, or export the file again."
        raise fault(error.position[0], detail) from None
    except EntitiesForbidden as error:
        detail = f'The DOCTYPE declares the entity "{error.name[:40]}", and entities are never expanded.'
        raise fault(parser.parser.CurrentLineNumber, f"{detail} Write it out in full.") from None
    assert isinstance(root, Node)
    return root, instructions.get(INSTRUCTION, "")


def _name(name: str) -> str:
    """The name in capitals, without its namespace."""
    return name.rpartition("}")[2].upper()


def _well_formed(text: str, repairs: Repairs) -> str:
    """Mend what people type into XML: a bare `&`, a control character, or blank lines above the declaration."""

    def escaped(found: re.Match[str]) -> str:
        if found[0] != "&":
            return found[0]
        repairs.add(None, "An & that starts none of XML's own escapes was kept as text.")
        return "&amp;"

    text = _CONTROL.sub(" ", "\n".join(lines(text)))
    return _AMPERSAND.sub(escaped, _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text))
