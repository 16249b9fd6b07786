"""Random events for chess teams, with reserves, empty boards, forfeits and byes."""

import random

from tests.support.chess import RESULTS
from tests.support.playing import Play


def teams(preset="chess-team-swiss", size=4, members=5, **rules):
    """Team "1" has the players "1a", "1b" and so on, each rated 10 below the one before."""
    play = Play(preset, **rules)

    def roster(n):
        return [{"name": f"{n}{chr(97 + at)}", "rating": 2400 - n - 10 * at} for at in range(members)]

    play.send([{"type": "enter", "name": f"Team {n}", "members": roster(n)} for n in range(1, size + 1)])
    return play


def boards(play, match, *results):
    """Record a match's boards, each with White first."""
    given = [(n, result) for n, result in enumerate(results, 1) if result]
    play.send([{"type": "record_part", "match": match, "part": n, "result": result} for n, result in given])


def line_up(play, match, team, *names):
    players = {str(board): [name] if name else [] for board, name in enumerate(names, 1)}
    return play.do("name_players", match=match, entrant=team, players=players)


def finish_round(play, chance):
    """Board 1 is never left empty, as gacrux can tell a match's colours only from a board with two players."""
    count = play.state.rules.sport.boards
    for match in (each for each in play.matches() if each.open):
        if chance.random() < 0.08:
            play.do("record_result", match=match.id, result=chance.choice(["+-", "-+", "--"]))
            continue
        for team in (play.state.entrants[side].person for side in match.sides if chance.random() < 0.3):
            names = [team.members[at].name for at in sorted(chance.sample(range(len(team.members)), count))]
            if chance.random() < 0.4:
                names[chance.randrange(1, count)] = None
            line_up(play, match.id, team.id, *names)
        play.do("publish_line_ups", match=match.id)
        parts = play.state.rules.sport.parts.parts_of(play.state.matches[match.id])
        boards(play, match.id, *(each.due and chance.choice(RESULTS) for each in parts))


def random_event(seed, preset="chess-team-swiss", before_pairing=None, **rules):
    chance, swiss = random.Random(seed), preset == "chess-team-swiss"
    count, size = chance.choice([2, 3, 4, 4, 6]), chance.randrange(10, 16) if swiss else chance.randrange(3, 8)
    length = {"rounds": chance.choice([4, 5, 6])} if swiss else {}
    play = teams(preset, size, count + 1, boards=count, **length | rules)
    for number in range(play.state.rules.pairing.total_rounds(play.state)):
        active = [each.person.id for each in play.state.roster() if not each.withdrawn]
        if swiss and chance.random() < 0.5:
            play.do("request_bye", entrant=chance.choice(active), worth=chance.choice(["half", "zero", "full"]))
        if swiss and number and len(active) > 10 and chance.random() < 0.3:
            play.do("withdraw", entrant=chance.choice(active))
        expected = before_pairing and before_pairing(play)
        paired = play.pair()
        assert expected in (None, paired), (seed, number + 1)
        finish_round(play, chance)
    return play
