"""Importing ten times the USEBIO or PBN file takes at most twelve times as long."""

import random
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, interleaved
from roundbook.service.runtime.opening import open_file

RESULTS = [("4S", "N", 10), ("4S", "N", 9), ("3NT", "S", 9), ("2H", "E", 9), ("5DX", "W", 9), ("1NT", "E", 7)]
BOARDS, A_ROUND = 24, 3


def run(quick: bool) -> Iterator[Ratio]:
    tables, runs = (10, 3) if quick else (40, 5)
    for work, write in (("USEBIO pairs", _usebio), ("PBN teams", _pbn)):
        works = [partial(open_file, write(size).encode()) for size in (10 * tables, tables)]
        works[1]()
        title = f"Import {10 * tables * BOARDS:,} results, {work}"
        yield Ratio(title, "a tenth of the file", "s", *interleaved(runs, *works), at_most=12)


def _usebio(tables: int) -> str:
    """A Mitchell that prints matchpoints of its own, so that every convention is tried."""
    chance = random.Random(1)
    parts = ['<USEBIO Version="1.2"><EVENT EVENT_TYPE="MP_PAIRS"><PARTICIPANTS>']
    parts += (f"<PAIR><PAIR_NUMBER>{pair}</PAIR_NUMBER></PAIR>" for pair in range(1, 2 * tables + 1))
    parts.append("</PARTICIPANTS>")
    for board in range(BOARDS):
        parts.append(f"<BOARD><BOARD_NUMBER>{board + 1}</BOARD_NUMBER>")
        for table in range(tables):
            contract, declarer, tricks = chance.choice(RESULTS)
            fields = {
                "NS_PAIR_NUMBER": table + 1,
                "EW_PAIR_NUMBER": tables + 1 + (table + board // A_ROUND) % tables,
                "CONTRACT": contract,
                "PLAYED_BY": declarer,
                "TRICKS": tricks,
                "NS_MATCH_POINTS": 0,
            }
            parts += ("<TRAVELLER_LINE>", *(f"<{k}>{v}</{k}>" for k, v in fields.items()), "</TRAVELLER_LINE>")
        parts.append("</BOARD>")
    return "\n".join([*parts, "</EVENT></USEBIO>"])


def _pbn(tables: int) -> str:
    chance = random.Random(1)
    parts = []
    for board in range(BOARDS):
        for table in range(tables):
            contract, declarer, tricks = chance.choice(RESULTS)
            tags = {"Board": board + 1, "Declarer": declarer, "Contract": contract, "Result": tricks}
            tags |= {"Round": board // 8 + 1, "Table": table + 1, "North": f"Player {table}"}
            tags |= {"HomeTeam": f"Team {table}", "VisitTeam": f"Team {table ^ 1}"}
            parts += (*(f'[{name} "{value}"]' for name, value in tags.items()), "")
    return "\n".join(parts)
