"""Nothing reaches the public because nobody thought about it: every field and event is classified."""

from typing import get_args, get_type_hints

from msgspec import Struct

from roundbook.domain.catalog import EVENTS, name_of
from roundbook.domain.commands.results import ResultRecorded
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Recorded, Stamp
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import Play, Records
from roundbook.projections.public import PRIVATE_EVENTS, PUBLIC_EVENTS, RECORDS, Fields
from roundbook.projections.visibility import PUBLIC, Disclosure, disclosure
from tests.support.playing import Play as Playing

STRIPPED = {"Member", "Player", "Section", "Entrant", "Details", "Adjustment", "Dispute"}
"""The records that `visible` builds again from the allow-list. All others pass whole."""
FOR_SCORERS = {("Match", "reports")}


def structs_in(hint):
    if isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
    for each in get_args(hint):
        yield from structs_in(each)


def hints_of(kind):
    known = {"Rules": Rules, "HashTrieMap": dict, "MatchMap": dict[str, Match]}
    return {name: hint for name, hint in get_type_hints(kind, localns=known).items() if name in kind.__struct_fields__}


def reachable():
    """Every record that can be reached from a state or a public event without passing a private field."""
    public = [kind for kind in EVENTS if name_of(kind) in PUBLIC_EVENTS]
    hints = [hint for kind in public for name, hint in hints_of(kind).items() if name != "details"]
    waiting, found = [Section, Play, Records, *(each for hint in hints for each in structs_in(hint))], set()
    while waiting:
        if (kind := waiting.pop()) not in found and kind is not Rules:
            found.add(kind)
            for name, hint in hints_of(kind).items():
                if name not in RECORDS.get(kind, Fields()).private and (kind.__name__, name) not in FOR_SCORERS:
                    waiting += structs_in(hint)
    return {kind for kind in found if kind.__struct_fields__}


def test_every_field_of_the_state_is_classified():
    listed = {(kind.__name__, name) for kind, of in RECORDS.items() for name in of.public | of.filtered | of.private}
    present = {(kind.__name__, name) for kind in reachable() for name in kind.__struct_fields__}

    assert not present - listed, (
        f"May the public know {sorted(present - listed)}? In RECORDS of projections/public.py, name each field as "
        "public, as `filtered=` (and filter it in visibility.py), or as `private=`."
    )
    assert not listed - present, "Take these out of RECORDS in projections/public.py."


def test_a_private_field_is_in_a_record_that_the_filter_strips():
    for kind, classified in RECORDS.items():
        assert not classified.private or kind.__name__ in STRIPPED, f"Pass {kind} through `_allowed` in visibility.py."


def test_every_event_is_classified_with_all_its_fields():
    listed = {(tag, name) for tag, names in PUBLIC_EVENTS.items() for name in ("type", *names.split())}
    kinds = [kind for kind in EVENTS if name_of(kind) not in PRIVATE_EVENTS]
    present = {(name_of(kind), name) for kind in kinds for name in {"type", *kind.__struct_fields__} - {"details"}}

    assert not present - listed, (
        f"May the public read {sorted(present - listed)}? In projections/public.py, add the event with its fields to "
        "PUBLIC_EVENTS, or its tag to PRIVATE_EVENTS. Names and free text belong in `details`."
    )
    assert not listed - present, "Take these out of PUBLIC_EVENTS in projections/public.py."
    assert {name_of(kind) for kind in EVENTS} >= PRIVATE_EVENTS


def test_an_event_or_a_field_that_nobody_listed_is_withheld():
    class Unlisted(ResultRecorded, frozen=True, tag="unlisted"):
        pass

    class Grown(ResultRecorded, frozen=True, tag="result_recorded"):
        remark: str = ""

    seen = [
        disclosure(Recorded(Stamp(2, 0, "organiser"), kind("1.1", "1-0")), Playing().history.tournament, PUBLIC)
        for kind in (ResultRecorded, Unlisted, Grown)
    ]

    assert seen == [Disclosure.BODY, Disclosure.ENVELOPE, Disclosure.ENVELOPE]
