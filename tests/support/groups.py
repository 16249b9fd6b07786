"""Groups played from a list of results."""

from roundbook.projections.standings import standings
from tests.support.playing import Play


def group_played(preset, results, **rules):
    """One group. Each result is written `winner loser score`, and they are separated by semicolons."""
    lines = [each.split(maxsplit=2) for each in results.split("; ")]
    play = Play(preset, 0, **rules)
    names = sorted({name for line in lines for name in line[:2]})
    play.send([{"type": "enter", "entrant": name, "name": name} for name in names])
    play.do("publish_schedule")
    for winner, loser, score in lines:
        record(play, winner, loser, score)
    return play


def record(play, winner, loser, score, kind="record_result", **more):
    state = play.state
    sides = state.numbers((winner, loser), "sides")
    match = next(each for each in state.matches.values() if set(each.sides) == set(sides))
    if match.sides != sides:
        score = score[::-1] if score == "+-" else state.rules.sport.mirror(state.rules.sport.read(score, match))
    return play.do(kind, match=match.id, result=score, **more)


def groups_shown(play):
    shown = {}
    for row in standings(play.state).rows:
        shown.setdefault(row.division, []).append(play.state.ids[row.entrant])
    return {name: sorted(numbers) for name, numbers in shown.items()}
