"""XML as a tree that knows its lines. No DTD is loaded and no entity is expanded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from roundbook.service.files.repairs import Repairs, fault
from roundbook.service.files.text import decode, lines

MOST_DEPTH = 32
MOST_ELEMENTS = 1_500_000
INSTRUCTION = "roundbook"

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]{0,200}>")
_DECLARED = re.compile(rb"""encoding\s*=\s*["']((?:iso-8859-|windows-|cp|koi8-|gb|big|shift_|euc-)\w{1,6})["']""", re.I)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)", re.S
)


@dataclass(slots=True)
class Node:
    """An element. Names are in capitals, whatever the file has."""

    tag: str
    at: int
    attributes: dict[str, str]
    children: list["Node"] = field(default_factory=list)
    text: str = ""

    def all(self, tag: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag == tag)

    def fields(self) -> "Fields":
        """The attributes, and the text of the first child of each name."""
        return Fields(self.attributes | {child.tag: child.text for child in reversed(self.children)})


class Fields(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""


def parse(data: bytes, encoding: str | None, repairs: Repairs) -> tuple[Node, str]:
    """The root, and the text of roundbook's own processing instruction."""
    text = _well_formed(_text(data, encoding, repairs), repairs)
    builder = _Builder()
    try:
        builder.parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if error.lineno > text.rstrip().count("\n") and len(builder.open) > 1:
            cause = f"the file ends inside <{builder.open[-1][0].tag[:40]}>"
        raise fault(error.lineno, f"The XML is broken: {cause}. Mend it there, or export the file again.") from None
    return builder.open[0][0].children[0], builder.embedded


def _text(data: bytes, encoding: str | None, repairs: Repairs) -> str:
    """An editor that saves in another encoding leaves the declaration as it was, so valid UTF-8 outranks it."""
    text, guessed = decode(data, encoding)
    if guessed and (declared := _DECLARED.search(data[:200])):
        name = declared[1].decode().lower()
        try:
            return data.decode("cp1252" if name == "iso-8859-1" else name)
        except (LookupError, ValueError):
            pass
    for repair in guessed:
        repairs.add(None, repair)
    return text


def _well_formed(text: str, repairs: Repairs) -> str:
    """Every `&` that is not one of XML's own escapes becomes plain text, which leaves no entity to expand."""

    def escaped(found: re.Match[str]) -> str:
        if found[0] != "&":
            return found[0]
        repairs.add(None, "An & that starts none of XML's own escapes was kept as text.")
        return "&amp;"

    text = _CONTROL.sub(" ", "\n".join(lines(text)))
    return _AMPERSAND.sub(escaped, _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text))


class _Builder:
    def __init__(self) -> None:
        self.open: list[tuple[Node, list[str]]] = [(Node("", 0, {}), [])]
        self.elements, self.embedded = 0, ""
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.ProcessingInstructionHandler = self._characters, self._instruction
        parser.EntityDeclHandler = self._entity

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        at = self.parser.CurrentLineNumber
        self.elements += 1
        if len(self.open) > MOST_DEPTH:
            raise fault(at, f"Elements are nested more than {MOST_DEPTH} deep. Check that this is a results file.")
        if self.elements > MOST_ELEMENTS:
            raise fault(at, f"The file has more than {MOST_ELEMENTS:,} elements. Export one event at a time.")
        node = Node(tag.upper(), at, {key.upper(): value.strip() for key, value in attributes.items()})
        self.open[-1][0].children.append(node)
        self.open.append((node, []))

    def _end(self, tag: str) -> None:
        node, texts = self.open.pop()
        node.text = "".join(texts).strip()

    def _characters(self, text: str) -> None:
        self.open[-1][1].append(text)

    def _instruction(self, target: str, text: str) -> None:
        if target == INSTRUCTION:
            self.embedded = "".join(text.split())

    def _entity(self, name: str, *_: object) -> None:
        detail = (
            f'The DOCTYPE declares the entity "{name[:40]}", and entities are never expanded. Write it out in full.'
        )
        raise fault(self.parser.CurrentLineNumber, detail)
