"""An event of several sessions as one USEBIO file: the overall ranking, and then each session with its own.

A pair has one number throughout, although each session gives it another start number.
"""

import json
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
from msgspec.structs import replace

from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.pairs import overall
from roundbook.service.formats.base import Wanted, Written
from roundbook.service.formats.bridge.embedding import compact, write_embedded
from roundbook.service.formats.bridge.players import with_players
from roundbook.service.formats.bridge.usebio import writer
from roundbook.service.formats.bridge.usebio.session_notes import SessionNotes
from roundbook.service.formats.bridge.usebio.tree import INSTRUCTION

Numbers = dict[str, str]
"""The event's number for each start number of one session."""

_BODY = ("SESSION", "BOARD", "MATCH", "HANDSET")
_NAMING_PAIRS = frozenset(("id", "entrant", "entrants", "ns", "ew", "sides", "numbers", "seeds"))
"""The fields of the embedded settings that hold start numbers, beside the keys of `handicaps`."""


def write(state: Section, wanted: Wanted) -> Written:
    if not state.earlier:
        return writer.write(state, wanted)
    chain = [state]
    while before := chain[0].earlier:
        chain.insert(0, before)
    numbers, chain = _numbers(chain), [with_players(each) for each in chain]
    root = _tree(replace(chain[-1], title=""), numbers[-1])
    event, notes = root[1], []
    _take_body(root)
    for section, own in zip(chain, numbers, strict=True):
        parts = _sessions(section, own)
        event.extend(parts)
        settings = msgspec.Raw(json.dumps(_renumbered(json.loads(write_embedded(section, players=False)), own)))
        source = section.led_from.source if section.earlier and section.led_from else None
        notes.append(SessionNotes(section.id, section.title, len(parts), settings, source))
    for number, session in enumerate(event.findall("SESSION"), 1):
        session.set("SESSION_ID", str(number))
    boards = max((int(each.text or 0) for each in event.findall("PARTICIPANTS/PAIR/BOARDS_PLAYED")), default=0)
    for tag, value in (("SESSION_COUNT", len(event.findall("SESSION"))), ("BOARDS_PLAYED", boards)):
        event.findall(tag)[0].text = str(value)
    noted = compact(json.loads(msgspec.json.encode(notes)))
    warnings = dict.fromkeys(warning for section in chain for warning in writer.warnings(section))
    return Written(f"{writer.PROLOGUE}{writer.as_text(root)}\n<?{INSTRUCTION} {noted}?>\n".encode(), list(warnings))


def _numbers(chain: list[Section]) -> list[Numbers]:
    """A pair keeps the number that it had in the first session. Those who join later are numbered on."""
    found: list[Numbers] = []
    last = 0
    for section in chain:
        before, own = overall.numbers_before(section), Numbers()
        for number in sorted(section.entrants.keys()):
            last += number not in before
            own[str(number)] = found[-1][str(before[number])] if number in before else str(last)
        found.append(own)
    return found


def _tree(state: Section, numbers: Numbers) -> Element:
    root = writer.tree(state)
    for node in root.iter():
        if node.tag.endswith("PAIR_NUMBER"):
            node.text = numbers[node.text or ""]
    return root


def _take_body(root: Element) -> list[Element]:
    """Remove the boards, matches and hands from a document, and return them."""
    taken = [(parent, node) for parent in (root[1], root) for node in parent if node.tag in _BODY]
    for parent, node in taken:
        parent.remove(node)
    return [node for _, node in taken]


def _sessions(state: Section, numbers: Numbers) -> list[Element]:
    root = _tree(overall.alone(state), numbers)
    body = _take_body(root)
    if not (sessions := [each for each in body if each.tag == "SESSION"]):
        sessions = [Element("SESSION")]
        sessions[0].extend(body)
    sessions[0].insert(0, root[1].findall("PARTICIPANTS")[0])
    return sessions


def _renumbered(value: Any, numbers: Numbers, key: str = "") -> Any:
    if key == "handicaps":
        return {numbers[number]: each for number, each in value.items()}
    if isinstance(value, dict) and key not in ("rules", "format"):
        return {name: _renumbered(each, numbers, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_renumbered(each, numbers, key) for each in value]
    return numbers[value] if key in _NAMING_PAIRS and isinstance(value, str) else value
