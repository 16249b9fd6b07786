"""Random chess events, small reports, and gacrux as the independent judge of both."""

import random

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from roundbook.service.formats import registry
from roundbook.service.runtime.opening import open_file
from tests.support.playing import Play

RESULTS = ["1-0"] * 8 + ["0-1"] * 7 + ["1/2-1/2"] * 7 + ["+-", "-+", "--"]


def rated(preset, size, chance, **rules):
    play = Play(preset, **rules)
    play.do("edit_tournament", name="Random open")
    ratings = sorted((chance.randrange(1400, 2600) for _ in range(size)), reverse=True)
    play.send([{"type": "enter", "name": f"Player {n}", "rating": rating} for n, rating in enumerate(ratings, 1)])
    return play


def finish_round(play, chance, results=RESULTS):
    games = [match for match in play.matches() if match.open]
    play.send([{"type": "record_result", "match": match.id, "result": chance.choice(results)} for match in games])


def comings_and_goings(play, chance):
    """Before a round, some ask for byes, and one may withdraw or enter late."""
    active = [each.person.id for each in play.state.roster() if not each.withdrawn]
    for entrant in chance.sample(active, chance.choice([0, 1, 2])):
        play.do("request_bye", entrant=entrant, worth=chance.choice(["half", "half", "zero", "full"]))
    if len(active) > 10 and chance.random() < 0.4:
        play.do("withdraw", entrant=chance.choice(active))
    if play.state.rounds and chance.random() < 0.25:
        play.do("enter", name="Latecomer", rating=chance.randrange(1400, 2600))


def random_swiss(seed, pairing="monrad", size=None, played=None, **rules):
    """A Swiss with byes, forfeits, withdrawals and late entries. Monrad pairs it unless the test is about pairing."""
    chance = random.Random(seed)
    play = rated("chess-dutch", size or chance.randrange(16, 30), chance, pairing=pairing, **rules)
    for _ in range(played or chance.choice([2, 4, 5, 7, 9])):
        comings_and_goings(play, chance)
        play.pair(allow_rematch=pairing == "monrad")
        finish_round(play, chance)
    return play


def random_round_robin(seed, **rules):
    chance = random.Random(seed)
    play = rated("chess-round-robin", chance.randrange(3, 11), chance, cycles=chance.choice([1, 1, 2]), **rules)
    for _ in range(play.state.rules.pairing.total_rounds(play.state)):
        play.pair()
        finish_round(play, chance)
    return play


def trf_of(state, version="trf"):
    return registry.write(state, version).content.decode()


def gacrux_reads(text):
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def gacrux_ranks(text, after_round, codes, edition, swiss=True):
    """Each player's rank and values, by start number."""
    event = gacrux_reads(text)
    event["tournamentInfo"]["startDate"] = {2024: "2025-01-01", 2026: "2026-03-01"}[edition]
    params = {"tiebreak": list(codes), "check": False, "swiss": swiss, "pre_determined": not swiss}
    rows = tiebreak(event, after_round, params).compute_tiebreaks(event, params)["competitors"]
    return {str(row["cid"]): (row["rank"], dict(zip(codes, row["tiebreakScore"], strict=True))) for row in rows}


def line(number, name, points, *cells, sex="", title="", rating="", federation="", fide_id="", born=""):
    """A `001` record, laid out from FIDE's description and not by our writer."""
    particulars = f"{sex:1}{title:>3} {name:<33} {rating:>4} {federation:<3} {fide_id:>11} {born:<10}"
    return f"001 {number:>4} {particulars} {points:>4}     " + "".join(f"  {cell:>8}" for cell in cells)


def opened(*lines):
    return open_file("\n".join(lines).encode())
