"""A tournament at a glance: what it is, how far it has come, and what the director should do next."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from roundbook.domain.commands.drafting import awaited, to_be_paired
from roundbook.domain.commands.knockout import level_matches
from roundbook.domain.model.in_play import current_number, current_round, left_behind, pending_in
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import score_title, side_titles, titled
from roundbook.domain.model.words import counted, listed
from roundbook.domain.pairing.bracket.titles import round_label
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.rounds import MatchView, match_view
from roundbook.projections.standings import table_names
from roundbook.projections.times import iso

Phase = Literal["entries", "playing", "break", "between_rounds", "finished"]


class SportView(Struct):
    name: str
    title: str
    family: str
    example: str
    score_title: str
    side_titles: tuple[str, str] | None
    format_settings: Annotated[tuple[str, ...], Meta(description="The rules that say how long a match is.")] = ()
    line_ups: Annotated[bool, Meta(description="Whether teams name players for boards or rubbers.")] = False
    in_parts: Annotated[bool, Meta(description="Whether a match has parts, each with its own first side.")] = False


class Overview(Struct, kw_only=True):
    position: int
    name: str
    section: str
    section_name: Annotated[str, Meta(description="Empty in a tournament that has never had a second section.")]
    preset: str
    sport: SportView
    time_zone: str
    language: Annotated[str, Meta(description="That of walls, overlays and paper.")] = "en"
    private: bool
    about: dict[str, str]
    phase: Phase
    round: Annotated[int, Meta(description="How many rounds are published.")]
    current_round: Annotated[
        int,
        Meta(
            description="The one in play, which `label` names. It is behind `round` while rounds are published ahead."
        ),
    ]
    label: str
    rounds: Annotated[int | None, Meta(description="How many are planned, if that is known.")]
    dated: Annotated[bool, Meta(description="Whether any match has a date of its own, as in a league.")] = False
    entrants: int
    doubles: Annotated[bool, Meta(description="Whether every entrant is a pair of named players.")] = False
    continued_in: Annotated[
        str | None, Meta(description="The section of the next session, whose standings are the overall ranking.")
    ] = None
    categories: list[str]
    rules: dict[str, Any]


def phase(state: Section) -> Phase:
    if state.finished:
        return "finished"
    if (played := current_round(state)) is None:
        return "entries"
    if played.in_break and played.segment < played.segments:
        return "break"
    return "playing" if pending_in(state, played) or left_behind(state) else "between_rounds"


def _is_doubles(state: Section) -> bool:
    sizes = (len(each.person.members) for each in state.entrants.values() if not each.removed)
    return bool(state.ids) and not state.rules.sport.has_line_ups and all(size == 2 for size in sizes)


def overview(state: Section) -> Overview:
    sport, played = state.rules.sport, current_round(state)
    return Overview(
        position=state.position,
        name=state.name,
        section=state.id,
        section_name=state.title,
        preset=state.preset,
        sport=SportView(
            sport.name,
            state.worded(titled(sport.title)),
            sport.family,
            sport.example,
            score_title(state),
            side_titles(state),
            tuple(sport.format()),
            sport.has_line_ups,
            sport.parts is not None,
        ),
        time_zone=state.time_zone,
        language=state.hall_language,
        private=state.private,
        about=state.about,
        phase=phase(state),
        round=len(state.rounds),
        current_round=played.number if played else 0,
        label=round_label(state, played),
        rounds=state.rules.pairing.total_rounds(state),
        dated=state.dated,
        continued_in=next((link.to for link in state.leads_to if link.position and link.source.next_session), None),
        entrants=len(state.ids),
        doubles=state.keeping(_is_doubles)(None),
        categories=table_names(state),
        rules=state.rules.document,
    )


Step = Literal["enter", "pair", "publish", "results", "continue", "disputes", "finish", "done"]


class NextStep(Struct, kw_only=True):
    position: int
    step: Step
    text: str
    ready: Annotated[int, Meta(description="How many would be in the next round.")]
    blocking: Annotated[list[MatchView], Meta(description="The matches whose results this step waits for.")]
    fixed: Annotated[bool, Meta(description="Whether the next round can be paired without those results.")]
    unsettled: Annotated[
        list[MatchView],
        Meta(
            description="Postponed and adjourned games. They hold up only the finish, unless they can put someone out."
        ),
    ]
    reported: Annotated[list[MatchView], Meta(description="Matches with reports that wait for the director.")]
    shared_places: Annotated[int, Meta(description="How many entrants lots could still separate.")]
    reminders: Annotated[list[str], Meta(description="What may have been forgotten, though it holds nothing up.")]


def next_step(state: Section) -> NextStep:
    ranking, waiting = Ranking(state), state.open_matches()
    ready, total = len(to_be_paired(state, ranking)), state.rules.pairing.total_rounds(state)
    over = bool(state.rounds) and (
        ready < 2 or state.bracket is not None or (total is not None and len(state.rounds) >= total)
    )
    blocking = waiting if over else awaited(state) or [m for m in waiting if m.status == "pending"]
    if state.rules.general.assign_tables and not state.bracket and not state.courts:
        # Rounds that were published ahead are not awaited until their turn comes.
        now = current_number(state)
        blocking = [match for match in blocking if match.round <= now] or blocking
    step, text = _step(state, ready, over, len(blocking))
    if (step in ("pair", "finish") or state.bracket) and (level := level_matches(state)):
        step, text, blocking = (
            "results",
            f"Name the winner of {counted(len(level), 'level match', 'level matches')}.",
            [*level, *blocking],
        )
    ranks = [(ranking.field.cards[place.entrant].division, place.rank) for place in ranking.places if place.rank]
    reported = (state.matches[each] for each in sorted(state.reported))
    return NextStep(
        position=state.position,
        step=step,
        text=text,
        ready=ready,
        blocking=[match_view(state, match) for match in blocking],
        fixed=not state.rules.pairing.needs_results,
        unsettled=[match_view(state, match) for match in waiting if match.status != "pending"],
        reported=[match_view(state, match) for match in reported if match.reports and match.status != "cancelled"],
        shared_places=sum(count for count in Counter(ranks).values() if count > 1 and not state.bracket),
        reminders=[] if state.finished else list(_uncorrected(state)),
    )


def _uncorrected(state: Section) -> Iterator[str]:
    """A committee upholds a dispute, but only a director can correct. A later round shows that play has gone on."""
    for each in state.disputes:
        match = state.matches.get(each.match or "")
        if not match or each.status != "upheld" or any(one.position > (each.decided_at or 0) for one in state.rounds):
            continue
        adjusted = any(one.position > each.position and one.entrant in each.entrants for one in state.adjustments)
        if match.position < each.position and not adjusted:
            yield f"Dispute {each.number} was upheld, but {state.title_of(match)} has not been corrected."


def _step(state: Section, ready: int, over: bool, blocking: int) -> tuple[Step, str]:
    number = len(state.rounds) + 1
    if state.finished:
        return "done", "This section has finished." if state.title else "The tournament has finished."
    if phase(state) == "break" and (played := current_round(state)):
        return "continue", f"{played.label} has ended. Start the next half when everyone is ready."
    knockout = state.rules.pairing.graph(2) is not None
    if state.draft and knockout:
        return "publish", "Look over the draw, then publish it."
    if state.draft:
        return "publish", f"Look over the draft of round {number}, then publish it."
    if blocking:
        return "results", f"Waiting for {counted(blocking, 'result')}."
    if over and any(each.status == "open" for each in state.disputes):
        return "disputes", "Decide the open disputes before finishing."
    if over and (due := [link.title for link in state.leads_to if link.position is None]):
        return "finish", f"All results are in. Qualify for {listed(due)}, then finish this section."
    if over:
        whole = "this section" if state.title else "the tournament"
        return "finish", f"All results are in. Finish {whole} to publish the final standings."
    if ready < 2 and state.led_from and state.led_from.position is None:
        return "enter", "Waiting for the qualifiers."
    if ready < 2:
        return "enter", "Enter the field, and check it in." if state.rules.general.check_in else "Enter the field."
    what = "Make the draw" if knockout else f"Pair round {number}"
    return "pair", f"{what}, for {counted(ready, 'pair' if _is_doubles(state) else 'entrant')}."


class AnnouncementView(Struct):
    id: int
    """The position at which it was made."""
    time: str
    text: str


class Announcements(Struct):
    position: int
    announcements: list[AnnouncementView]


def announcements(state: Section) -> Announcements:
    """Those in force, newest first."""
    made = reversed(state.announcements)
    return Announcements(state.position, [AnnouncementView(each.position, iso(each.time), each.text) for each in made])
