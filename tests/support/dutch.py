"""gacrux as the independent judge of Dutch pairings, and seeded events to put to it."""

import random

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch

from roundbook.domain.commands.drafting import job_for
from roundbook.domain.sports.chess import columns
from tests.support.chess import RESULTS, comings_and_goings, finish_round, gacrux_reads, rated

RULES = [
    {},
    {},
    {"first_colour": "black"},
    {"win_points": 3, "draw_points": 1},
    {"acceleration": "baku"},
    {"bye_points": 0.5},
]


def report(job):
    """The field as a TRF: numbers without gaps, and every setting that gacrux would otherwise guess."""
    sport, dutch, numbers = job.rules.sport, job.rules.pairing, columns.pairing_numbers(job.cards)
    lines = ["012 Pairing", f"142 {dutch.length(job)}", f"152 {first_colour(job)}", columns.scheme(sport)]
    playing = set(job.players)
    for number, place in numbers.items():
        card = job.cards[number]
        played = [(entry, columns.letter(entry).replace(" ", "=")) for entry in card.entries]
        score = sum(sport.points_for("draw") if letter == "=" else entry.points for entry, letter in played)
        score += sum(each.points for each in card.adjustments)
        cells = [columns.cell(entry, numbers, letter) for entry, letter in played]
        cells += [] if number in playing else [columns.NOT_PAIRED]
        lines.append(columns.player(place, f"     Player {place}", score, place, cells))
    lines += dutch.acceleration_records(job.rules, job.entrants, numbers)
    lines += columns.forbidden(job.apart, numbers, (job.round, job.round))
    return "\n".join(lines + columns.adjustments(job.cards, numbers)) + "\n"


def first_colour(job):
    return columns.first_colour(job.cards) or job.rules.pairing.first_colour[0].upper()


def ours(job):
    return job.rules.pairing.boards(job, columns.pairing_numbers(job.cards), first_colour(job))


def gacrux_pairs(event, number, *options):
    """White and Black by board. `event` is from `gacrux_reads`, and is used up."""
    try:
        brackets = pairing_dutch(event, number, {"experimental": options, "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    boards = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    return [(board["w"], board["b"]) for board in boards] or None


def theirs(job, *options):
    return gacrux_pairs(gacrux_reads(report(job)), job.round, *options)


def rounds_of(seed, size, results=RESULTS):
    """The job for each round of an event with byes, forfeits, withdrawals, late entries and forbidden pairs."""
    chance = random.Random(seed)
    rounds = min(chance.choice([5, 7, 9, 11]), size)
    play = rated("chess-dutch", size, chance, rounds=rounds, **chance.choice(RULES))
    for _ in range(chance.choice([0, 0, 3])):
        play.do("keep_apart", entrants=[str(each) for each in chance.sample(range(1, size + 1), 2)])
    for _ in range(rounds):
        comings_and_goings(play, chance)
        yield job_for(play.state, seed=0)
        play.pair(allow_rematch=True)
        finish_round(play, chance, results)
