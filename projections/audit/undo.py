"""The commands that take an event back. Nothing leaves the log: an undo is a further event."""

from typing import Any

import msgspec

from roundbook.domain.clock import events as clock
from roundbook.domain.history import History
from roundbook.domain.messages import Event, Recorded
from roundbook.domain.numbers import shown
from roundbook.domain.people import Entrant
from roundbook.domain.state import State
from roundbook.domain.tournament import attendance, deciders, drafting, entries, rounds, segments
from roundbook.domain.tournament.announcements import Announced, AnnouncementRetracted
from roundbook.domain.tournament.closing import Finished, Reopened, StandingsPublished
from roundbook.domain.tournament.deferrals import Deferral
from roundbook.domain.tournament.knockout import WinnerNamed
from roundbook.domain.tournament.penalties import AdjustmentRevoked, ScoreAdjusted
from roundbook.domain.tournament.results import ResultCorrected, ResultRecorded
from roundbook.domain.tournament.setup import RulesChanged, TournamentEdited
from roundbook.domain.tournament.standing import StandingSet
from roundbook.domain.tournament.tables import MatchMoved
from roundbook.projections.times import iso

Commands = list[dict[str, Any]]

_DEFERRALS = {"pending": "resume_match", "postponed": "postpone", "adjourned": "adjourn"}


def undo(history: History, recorded: Recorded) -> Commands:
    """Nothing if the event cannot be taken back, or if a later one has changed the same thing again."""
    event, position, now = recorded.event, recorded.stamp.position, history.state
    if position == 1:
        return []
    if isinstance(event, Finished) or (isinstance(event, StandingsPublished) and event.final):
        return [{"type": "reopen"}] if now.finished and now.publications[-1].position <= position + 1 else []
    if now.finished:
        return []
    before, after = history.state_at(position - 1), history.state_at(position)
    if match := event.about_match():
        stands = now.matches[match] == after.matches[match]
        found = _of_match(event, match, before, now) if stands else []
    elif (number := getattr(event, "entrant", None)) and not isinstance(event, ScoreAdjusted | AdjustmentRevoked):
        found = _of_entrant(event, before.entrants.get(number), after.entrants[number], now)
    else:
        found = next(filter(None, (of(event, before, after, now) for of in (_of_round, _of_clock, _of_tournament))), [])
    found = found or now.rules.sport.undo(event, before, after, now)
    reason = f"Undoes event {position}"
    return [{**each, "reason": reason} if each.get("reason") == "" else each for each in found]


def _command(name: str, /, **fields: Any) -> Commands:
    return [{"type": name, **fields}]


def _of_match(event: Event, match_id: str, before: State, now: State) -> Commands:
    old, match = before.matches.get(match_id), now.matches[match_id]
    if old is None:
        return _command("cancel_match", match=match_id, reason="") if match.status != "finished" else []
    put_off = _command(_DEFERRALS[old.status], match=match_id) if old.status in ("postponed", "adjourned") else []
    match event:
        case ResultRecorded():
            return _command("void_result", match=match_id, replaces=match.result, reason="") + put_off
        case ResultCorrected() if match.status != "finished" and old.result:
            return _command("record_result", match=match_id, result=old.result)
        case ResultCorrected() if old.result or event.reversed:
            fields = {"result": old.result, "replaces": match.result, "reverse_sides": event.reversed}
            return _command("correct_result", match=match_id, reason="", **fields)
        case Deferral() if old.open:
            return _command(_DEFERRALS[old.status], match=match_id)
        case WinnerNamed():
            winner = now.id_of(old.named_winner) if old.named_winner else None
            return _command("name_winner", match=match_id, entrant=winner, reason="")
        case MatchMoved():
            return _command("move_match", match=match_id, table=old.table)
        case rounds.MatchCancelled() if old.play is None and old.round <= len(now.rounds):
            taken = {side for each in now.matches_of(now.round(old.round)) for side in each.sides}
            sides = [now.id_of(side) for side in old.sides]
            return _command("add_match", sides=sides, round=old.round) if taken.isdisjoint(old.sides) else []
    return []


def _of_entrant(event: Event, old: Entrant | None, new: Entrant, now: State) -> Commands:
    if now.entrants[new.number] != new:
        return []
    name = new.person.id
    if old is None:
        paired = any(new.number in match.sides for match in now.matches.values() if match.status != "cancelled")
        return [] if paired else _command("remove_entrant", entrant=name)
    match event:
        case entries.EntrantEdited():
            return _command("edit_entrant", **_profile(old))
        case entries.EntrantRemoved() if name not in now.ids and not name.startswith("erased-"):
            return _command("enter", **_profile(old))
        case attendance.CheckedIn():
            return _command("check_in", entrant=name, present=not event.present)
        case attendance.Withdrew():
            return _command("reinstate", entrant=name)
        case StandingSet():
            return _command("set_standing", entrant=name, standing=old.standing)
        case attendance.Reinstated():
            return _command("withdraw", entrant=name)
        case attendance.ByeRequested() | attendance.ByeCancelled():
            if bye := old.bye_in(event.round):
                return _command("request_bye", entrant=name, round=event.round, worth=bye.worth)
            return _command("cancel_bye", entrant=name, round=event.round)
    return []


def _profile(entrant: Entrant) -> dict[str, Any]:
    fields = msgspec.structs.asdict(entrant.person)
    own = {"rating": entrant.rating, "categories": entrant.categories, "table": entrant.table}
    profile: dict[str, Any] = msgspec.to_builtins({"entrant": fields.pop("id"), **fields, **own})
    return profile


def _of_round(event: Event, before: State, after: State, now: State) -> Commands:
    if now.rounds[-1:] != after.rounds[-1:] or now.draft != after.draft:
        return []
    match event:
        case drafting.RoundPaired():
            return _command("discard_draft")
        case drafting.DraftChanged():
            return _command("swap", entrants=[now.id_of(each) for each in event.entrants])
        case rounds.RoundPublished() if all(m == after.matches[m.id] for m in now.matches_of(now.rounds[-1])):
            return _command("cancel_round", round=event.round, reason="")
        case rounds.RoundCancelled() if now.issued == after.issued:
            return _round_again(before, now)
        case segments.SegmentEnded() | segments.RoundContinued():
            return _command("undo_segment")
        case entries.Seeded() if now.entrants == after.entrants and before.ids:
            return _command("seed", order=[each.person.id for each in sorted(before.roster(), key=lambda e: e.seed)])
    return []


def _round_again(before: State, now: State) -> Commands:
    """Pair a cancelled round as it was and enter its results again, unless they were entered piece by piece."""
    played = before.rounds[-1]
    matches = before.matches_of(played)
    if not matches or any(match.play is not None or match.group is not None for match in matches):
        return []
    commands = _command("pair_round", matches=[[now.id_of(side) for side in m.sides] for m in matches], force=True)
    commands += _command("publish_round")
    for n, match in enumerate(matches, now.issued[played.number] + 1):
        if match.result:
            commands += _command("record_result", match=f"{played.number}.{n}", result=match.result)
        elif match.status in ("postponed", "adjourned"):
            commands += _command(_DEFERRALS[match.status], match=f"{played.number}.{n}")
    return commands


def _of_clock(event: Event, before: State, after: State, now: State) -> Commands:
    if now.clock != after.clock or now.rounds[-1:] != after.rounds[-1:]:
        return []
    old = before.clock
    match event:
        case clock.ClockStarted():
            return _command("reset_clock")
        case clock.ClockPaused():
            return _command("resume_clock")
        case clock.ClockResumed():
            return _command("pause_clock")
        case clock.ClockAdjusted():
            return _command("adjust_clock", seconds=-event.seconds)
        case clock.ClockReset() if (left := old.left(after.time) // 1000) > 0:
            return _command("start_clock", seconds=left)
        case clock.ExtraTimeSet():
            return _command("set_extra_time", table=event.table, seconds=dict(old.extra).get(event.table, 0) // 1000)
        case clock.CountdownStarted() | clock.CountdownCancelled():
            if old.countdown and old.countdown.ends_at > now.time:
                return _command("start_countdown", until=iso(old.countdown.ends_at), label=old.countdown.label)
            return _command("cancel_countdown") if now.clock.countdown else []
    return []


def _of_tournament(event: Event, before: State, after: State, now: State) -> Commands:
    match event:
        case RulesChanged() if now.rules.document == after.rules.document:
            old = before.rules.document
            changes = {key: value for key, value in old.items() if now.rules.document.get(key, ...) != value}
            earlier = (
                {"from_round": event.format_from}
                if event.format_from <= len(after.rounds) and after.rounds != before.rounds
                else {}
            )
            return _command("change_rules", rules=changes, reason="", **earlier)
        case ScoreAdjusted() if after.adjustments[-1] in now.adjustments:
            return _command("revoke_adjustment", position=after.position, reason="")
        case AdjustmentRevoked() if now.adjustments == after.adjustments and not now.entrants[event.entrant].removed:
            given = next(each for each in before.adjustments if each.position == event.given_at)
            fields = {"points": shown(given.points), "round": min(given.round, len(now.rounds)), "reason": given.reason}
            return _command("adjust_score", entrant=now.id_of(event.entrant), **fields)
        case AnnouncementRetracted() if now.announcements == after.announcements:
            texts = [each.text for each in before.announcements if each.position == event.made_at]
            return _command("announce", text=texts[0]) if texts else []
        case TournamentEdited() if _heading(now) == _heading(after):
            return _command(
                "edit_tournament", **_heading(before) | {"about": dict.fromkeys(now.about, "") | before.about}
            )
        case Announced() if any(each.position == after.position for each in now.announcements):
            return _command("retract_announcement", position=after.position)
        case attendance.KeptApart() if now.apart == after.apart:
            return _command("keep_apart", entrants=[now.id_of(each) for each in event.entrants], apart=not event.apart)
        case deciders.Ordered() if [each.position for each in now.orders if each.kind == event.kind] == [
            after.position
        ]:
            return _command("clear_order", kind=event.kind, reason="")
        case Reopened() if now.position == after.position:
            return _command("finish")
    return []


def _heading(state: State) -> dict[str, Any]:
    return {"name": state.name, "time_zone": state.time_zone, "private": state.private, "about": state.about}
