"""roundbook's own notes in the file of an event of several sessions, and that file cut into one for each session."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from roundbook.domain.model.stages import Source
from roundbook.domain.model.values import Name, SectionId
from roundbook.service.formats.bridge.usebio.tree import Node
from roundbook.service.formats.repairs import Repairs

MOST_SESSIONS = 100


class SessionNotes(Struct, omit_defaults=True):
    """One section of the event."""

    section: SectionId
    name: Name
    parts: Annotated[int, Meta(ge=1, le=1000)]
    """How many `SESSION` elements it has. That is more than one only if its own board numbers start again."""
    settings: Raw
    """Its embedded settings."""
    source: Source | None = None


def split(root: Node, notes: str, repairs: Repairs) -> list[tuple[SessionNotes, Node]]:
    """Each session under the event's heading. There are none if the notes do not fit the file."""
    try:
        noted = msgspec.json.decode(notes, type=Annotated[list[SessionNotes], Meta(max_length=MOST_SESSIONS)])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        noted = []
    events = root.all("EVENT")
    sessions = events[0].all("SESSION") if events else []
    if not noted or sum(each.parts for each in noted) != len(sessions):
        repairs.add(None, "roundbook's own notes do not fit the file's sessions, which were read as one field.")
        return []
    heading = [each for each in events[0] if isinstance(each, Node) and each.tag not in ("SESSION", "PARTICIPANTS")]
    found = []
    for each in noted:
        own, sessions = sessions[: each.parts], sessions[each.parts :]
        found.append((each, _holding(root, [*root.all("CLUB"), _holding(events[0], [*heading, *own])])))
    return found


def _holding(node: Node, children: list[Node]) -> Node:
    copy = Node(node.tag, node.attrib)
    copy.at = node.at
    copy.extend(children)
    return copy
