"""A report as a new tournament."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.entries import SeedField
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Limits
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted, listed
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.pairs.overall import alone
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.base import Hints, Imported
from roundbook.service.formats.bridge.embedded import EmbeddedSettings, read_embedded
from roundbook.service.formats.bridge.importing import checking, conventions, differences, published
from roundbook.service.formats.bridge.importing.checking import Figure
from roundbook.service.formats.bridge.importing.conventions import Settings
from roundbook.service.formats.bridge.importing.finding import Finder
from roundbook.service.formats.bridge.importing.playing import Playing, Script, strata_of
from roundbook.service.formats.bridge.importing.seating import Seating, Where, infer
from roundbook.service.formats.bridge.places import places
from roundbook.service.formats.bridge.report import Contestant, Report, check_size
from roundbook.service.formats.bridge.values import plain, tidy
from roundbook.service.formats.repairs import fault


@dataclass
class Built:
    imported: Imported
    state: Section
    figures: list[Figure] = field(default_factory=list)


def build(report: Report, hints: Hints) -> Built:
    if len(report.contestants) > (most := Limits().entrants):
        raise Malformed("too_many_entrants", f"The file has more than {most:,} entrants. Export one event at a time.")
    embedded = read_embedded(report)
    if embedded is None:
        report.embedded = ""
        if not (report.in_play or report.meetings or any(result.outcome for result in report.results)):
            held = f"{counted(len(report.deals), 'deal')} but no results" if report.deals else "no results"
            mend = "Import it into a tournament, to show them on its travellers" if report.deals else "Export it again"
            raise Malformed("no_results", f"The file holds {held}. {mend}.")
    if echoed := sum(result.echoed for result in report.results):
        what = f"{counted(echoed, 'result')} marked RBIMPORT stayed in, since a new tournament has nothing to double."
        report.repairs.add(None, what)
    return _own(report, embedded, hints) if embedded else _foreign(report, hints)


def _new(report: Report, hints: Hints, preset: str, rules: Settings) -> NewTournament:
    about = {key: text for key, text in report.about.items() if text}
    name = report.name or hints.name
    if strata := strata_of(max((each.stratum for each in report.contestants.values()), default=0)):
        rules = rules | {"categories": [{"name": each} for each in strata], "public_categories": list(strata)}
    return NewTournament(name=name, preset=preset, rules=rules | hints.rules, about=about, private=hints.private)


def _own(report: Report, embedded: EmbeddedSettings, hints: Hints) -> Built:
    """Import a file that roundbook wrote. The seating and rules are embedded, and the results are read as usual."""
    listed_in_file, report.contestants = report.contestants, {}
    first_round = 1
    for named in embedded.entrants:
        contestant = report.contestants[named.id] = listed_in_file.get(named.id) or Contestant(named.id, 0)
        contestant.name, contestant.players = contestant.name or tidy(named.name), named.players or contestant.players
        first_round = contestant.first_round = min(max(first_round, named.first_round), len(embedded.stages) + 1)
    check_size(sum(len(at.boards) for each in embedded.stages for one in each.seating.matches for at in one.tables), 1)
    playing = Playing(report, _new(report, hints, embedded.preset, embedded.settings()), hints.context)
    bridge_of(playing.state)
    seated = playing.seated(embedded.stages)
    script = _placed(report, embedded, seated)
    if len(script.results) != embedded.results:
        held = f"The file was written with {counted(embedded.results, 'result')} and now has {len(script.results)}."
        report.repairs.add(None, f"{held} If it was not edited on purpose, export it again.")
    playing = _played(playing, script, seated)
    figures = checking.check(report, alone(playing.state) if report.scratch else playing.state, script.results, [])
    return _built(playing, figures, [], {})


def _placed(report: Report, embedded: EmbeddedSettings, seated: Section) -> Script:
    script, finder = Script(embedded.stages, closing=embedded.closing), Finder(seated)
    late = {each.id for each in report.contestants.values() if each.first_round > 1}
    if seeds := tuple(each for each in embedded.seeds if each not in late):
        script.opening = [SeedField(order=seeds)]
    for result in report.results:
        if result.outcome:
            found = finder.candidates(result, seated.ids.get(result.ns.id), seated.ids.get(result.ew.id), True)
            if len(found) != 1 or found[0].key in script.results:
                detail = f"This result on board {result.board} has no free place in the seating that roundbook noted"
                raise fault(result.at, f"{detail} in the file. Correct it, or remove roundbook's notes from the file.")
            script.results[found[0].key], script.outcomes[found[0].key] = result, result.outcome
    for each in embedded.exactly:
        key, exact = (each.match, (each.table, each.board)), notation.read(each.result, each.board)
        if plain(exact, each.board) == script.outcomes.get(key):  # else someone has corrected the file since
            script.outcomes[key] = exact
    for each in embedded.cancelled:
        script.outcomes.setdefault((each.match, (each.table, each.board)), notation.read(each.result, each.board))
    return script


def _played(playing: Playing, script: Script, seated: Section) -> Playing:
    """Play the script under the event's own pairing. If that refuses the rounds, play it with the pairing `given`."""
    try:
        playing.play(script, seated)
    except Refused as refusal:
        if refusal.code != "no_more_rounds":
            raise
        document = playing.state.rules.document | {"pairing": "given", "rounds": None, "odd_field": "sit_out"}
        allowed = RULEBOOK.compose(document | {"second_half": "same_pair"}).document
        changed = (*playing.new.rules, "pairing", "rounds", "odd_field", "second_half", "winners")
        new = replace(playing.new, rules={key: allowed[key] for key in changed if key in allowed})
        playing = Playing(playing.report, new, playing.context)
        playing.report.repairs.add(None, "The rounds do not fit the event's pairing, which was set to given.")
        playing.play(script, seated)
    return playing


def _foreign(report: Report, hints: Hints) -> Built:
    seating = infer(report)
    playing = Playing(report, _new(report, hints, *_kind(report, seating)), hints.context)
    seated = playing.seated(seating.stages)
    script = _script(report, seating, seated)
    playing = _played(playing, script, seated)
    document = playing.state.rules.document

    def check(changes: Settings) -> list[Figure]:
        return checking.check(report, _under(playing.state, changes), script.results, seating.encounters)

    changes, figures = conventions.best(document, conventions.open_choices(report, document, hints.rules), check)
    playing.score_by(changes)
    notes = list(_conventions_told(report, changes, hints))
    steps = len(playing.steps)
    if bridge_of(playing.state).in_victory_points:
        playing.step(list(published.printed_vps(report, seating, figures, hints)))
    playing.step(list(published.adjustments(report, playing.state)))
    playing.step(list(published.handicaps(report, playing.state)))
    if not report.in_play:
        playing.step(list(published.unplaced(report)))
    referred = {where: each.referred for where, each in seating.results.items() if each.referred}
    for (match, table, board), why in referred.items():
        notes.append(f"Table {table}, board {board}, round {seated.matches[match].round}: {why}")
    return _built(playing, check({}) if len(playing.steps) > steps else figures, notes, referred)


def _built(playing: Playing, figures: list[Figure], notes: list[str], referred: dict[Where, str]) -> Built:
    repairs = [*playing.report.told(), *notes, *differences.told(figures, playing.state)]
    imported = Imported(playing.new, playing.steps, repairs, history=playing.history, referred=referred)
    return Built(imported, playing.state, figures)


def _under(state: Section, changes: Settings) -> Section:
    return replace(state, rules=RULEBOOK.compose(state.rules.document | changes)) if changes else state


def _kind(report: Report, seating: Seating) -> tuple[str, Settings]:
    """Choose the preset and rules. A Swiss keeps its pairing, so that it can be played on.

    A file that prints places gets no tie-breaks, since scoring programs let equal scores share a place.
    """
    lengths = Counter(len(each.boards()) for each in seating.encounters if len(each.sides) == 2 and each.boards())
    rules = report.rules | conventions.known(report) | conventions.as_published(report)
    if lengths:
        rules["boards"] = min(128, max(lengths) if report.swiss else lengths.most_common(1)[0][0])
    if any(each.place for each in report.contestants.values()):
        rules["tiebreaks"] = []
    if seating.fours > 1:
        if rules.pop("scoring") != "imps":
            raise Malformed("bad_file", "The teams are of more than four, and roundbook scores those at IMPs only.")
        return "bridge-big-teams", rules | {"pairing": "given", "big_team_size": 4 * seating.fours, "halves": False}
    if report.swiss:
        rules.pop("winners", None)
        if rules.get("boards", 2) > 1 and any(one.triple for each in seating.stages for one in each.seating.matches):
            rules["odd_field"] = "triple"
        return "bridge-swiss-teams" if report.teams else "bridge-swiss-pairs", rules
    preset = (
        "bridge-round-robin" if report.teams else "bridge-mitchell" if rules.get("winners") == 2 else "bridge-howell"
    )
    return preset, rules | {"pairing": "given"}


def _script(report: Report, seating: Seating, seated: Section) -> Script:
    """A match with no result at all stays open. In any other, what the file lacks was not played."""
    script = Script(seating.stages)
    encounters = {each.id: each for each in seating.encounters}
    over = {each.id for each in seating.encounters if each.played or (each.scored and not report.teams)}
    for place in places(seated):
        result, encounter = seating.results.get((place.match.id, *place.slot)), encounters[place.match.id]
        if result:
            script.results[place.key] = result
        if report.in_play:
            script.outcomes |= {place.key: result.outcome} if result and result.outcome else {}
        elif encounter.id in over:
            script.outcomes[place.key] = (result and result.outcome) or NotPlayed()
            if not (result and result.outcome):
                what = f"Board {place.board} has no result at table {place.sitting.table}, and counts as not played."
                report.repairs.add(encounter.at, what)
    for each in seating.encounters:
        if len(each.sides) == 2 and not (each.played or each.scored or report.in_play):
            names = " v ".join(seated.entrant(side).person.name for side in each.sides)
            report.repairs.add(each.at, f"{names} has no results. The match is left open, and scores nothing yet.")
    return script


def _conventions_told(report: Report, changes: Settings, hints: Hints) -> Iterator[str]:
    usual = {key: value for key, value in conventions.known(report).items() if key not in changes | hints.rules}
    for settings, why in ((usual, f"as {report.program} does"), (changes, "which fits the file's figures best")):
        if settings:
            yield f"Scored with {listed(f'{key}={json.dumps(value)}' for key, value in settings.items())}, {why}."
