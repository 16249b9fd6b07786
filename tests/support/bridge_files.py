"""Small USEBIO and PBN files, and ways to look at what they become."""

import re

import msgspec
import pytest

from roundbook.domain import engine
from roundbook.domain.model.messages import Context
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge import notation
from roundbook.projections.standings import standings
from roundbook.service.formats import registry
from roundbook.service.formats.base import Hints
from roundbook.service.formats.bridge.places import places
from roundbook.service.runtime import imports
from roundbook.service.runtime.opening import open_file
from tests.support.bridge import Bridge

DEAL = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
OTHER_DEAL = "N:T98.765.432.AKQJ AKQJ.T98.765.432 765.432.AKQJ.T98 432.AKQJ.T98.765"


def element(tag, *children, **fields):
    inner = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<{tag}>{inner}{''.join(children)}</{tag.split()[0]}>\n"


def usebio(*body, kind="MP_PAIRS", version="1.2", **heading):
    event = element(f'EVENT EVENT_TYPE="{kind}"', *body, **{"EVENT_DESCRIPTION": "Club night", **heading})
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<USEBIO Version="{version}">\n{event}</USEBIO>\n'


def pair(number, *names, **fields):
    return element("PAIR", *(element("PLAYER", PLAYER_NAME=name) for name in names), PAIR_NUMBER=number, **fields)


def line(ns, ew, score, **fields):
    return element("TRAVELLER_LINE", NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew, SCORE=score, **fields)


def board(number, *lines, **fields):
    return element("BOARD", *lines, BOARD_NUMBER=number, **fields)


def record(*sections, **tags):
    return "\n".join([*(f'[{name} "{value}"]' for name, value in tags.items()), *sections]) + "\n\n"


# Board 1 gives North-South 4, 2 and 0 matchpoints, and board 2 gives 1, 1 and 4.
PAIRS_XML = usebio(
    element(
        "PARTICIPANTS",
        pair(1, "Zoë Müller", "Bo O'Neil", PERCENTAGE="62.50"),
        *(pair(number, f"Åsa {number}", f"Ed {number}") for number in range(2, 7)),
    ),
    board(1, line(1, 2, 420, CONTRACT="4S", PLAYED_BY="N", LEAD="HK", TRICKS=10), line(3, 4, 170), line(5, 6, -50)),
    board(2, line(1, 2, -110), line(3, 4, -110), line(5, 6, 0, CONTRACT="PASS")),
)
PAIRS_SCORES = {"1": 62.5, "2": 37.5, "3": 37.5, "4": 62.5, "5": 50, "6": 50}

# 420 against -50 is 10 IMPs, and -110 against -140 is 1.
_OPEN = {"Table": 2, "Room": "Open", "HomeTeam": "Løver", "AwayTeam": "Kings", "North": "Zoë Müller#17", "South": "Bo"}
_CLOSED = {"Table": 1, "Room": "Closed", "HomeTeam": "Løver", "AwayTeam": "Kings"}
AUCTION = ('[Auction "N"]', "1S =1= Pass 4S Pass", "Pass Pass", '[Note "1: five \\"good\\" cards; 12+"]')
PLAY = ('[Play "E"]', "CA C8 C5 C2", "CK C9 C6 C3", "*")
TEAMS_PBN = "% PBN 2.1\n" + "".join(
    [
        record(
            "% RBDATA 4S=N;pair 7;  t=00:06:12",
            *AUCTION,
            *PLAY,
            Event="Cup",
            Board=1,
            Deal=DEAL,
            Declarer="N",
            Contract="4S",
            Result=10,
            **_OPEN,
            Score="NS 420",
        ),
        record(Event="Cup", Board=1, Deal=DEAL, Declarer="N", Contract="4S", Result=9, Score="NS -50", **_CLOSED),
        record(Event="Cup", Board=2, Declarer="E", Contract="2H", Result=8, Score="EW 110", **_OPEN),
        record(Event="Cup", Board=2, Declarer="E", Contract="2H", Result=9, Score="140", **_CLOSED),
    ]
)


def opened(content, **rules):
    return open_file(content.encode() if isinstance(content, str) else content, Hints(rules=rules))


def refusal(content):
    with pytest.raises(Refused) as caught:
        opened(content)
    return caught.value.detail


def scores(state, by=lambda entrant: entrant.person.id):
    return {by(state.entrants[number]): shown(card.score) for number, card in Ranking(state).field.cards.items()}


def table(state):
    """Every row of the standings in order, with its tie-breaks, but for the ids that an export replaces."""
    rows = msgspec.to_builtins(standings(state))["rows"]
    return [{key: value for key, value in row.items() if key != "entrant"} for row in rows]


def results(state):
    """Every result with its board and who played it, in no order of play."""
    return sorted(
        (
            place.session,
            place.board,
            *(state.name_of(s.entrant) for s in place.seats),
            notation.write(it.outcome),
        )
        for place in places(state)
        if (it := place.line)
    )


def exported(state, kind):
    return registry.write(state, kind).content.decode().replace("\r\n", "\n")


def as_others_see_it(text):
    """A file of ours without the notes that only roundbook reads."""
    return re.sub(r"<\?roundbook .*\?>|% ROUNDBOOK .*\n", "", text)


def event(preset, entrants, seed=1, **rules):
    """An event whose entrants have players."""
    play = Bridge(preset, 0, seed, **rules)
    size = 2 * play.state.rules.sport.pairs_each
    for n in range(1, entrants + 1):
        members = [{"name": f"Player {n}{'abcdefghijklmnop'[i]}", "member_id": f"77{n}0{i}"} for i in range(size)]
        play.do("enter", entrant=str(n), name=f"Side {n}", members=members)
    return play


def merge(play, text):
    """Merge a file into an event, and return what was said."""
    addition, commands = imports.as_addition(text.encode(), Hints(), play.state, Context(now=play.now))
    outcome = engine.execute_in(play.state, commands, Context(now=play.now))
    play.history.extend(outcome.recorded, outcome.tournament)
    return addition.repairs
