"""Following a file without a service, and the earlier versions that a finished file must have had."""

import re
import struct
import tempfile

from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.history import History
from roundbook.domain.model.messages import Context
from roundbook.projections.standings import standings
from roundbook.service.formats.base import Hints
from roundbook.service.formats.text import decode
from roundbook.service.runtime.followed_files import FILE_ACTOR, Earlier, Memory, difference, new_tournament

DESK = Context(now=0)
FILE = replace(DESK, actor=f"{FILE_ACTOR}organiser")


class Following:
    def __init__(self):
        self.history, self.memory = None, Memory(1)

    @property
    def state(self):
        return self.history.state

    def compare(self, data):
        self.history = self.history or History(engine.found(new_tournament(data, Hints()), DESK).recorded)
        earlier = Earlier.of(self.history.recorded, self.state, self.memory.since)
        return difference(data, Hints(), self.state, DESK, self.memory, earlier, pairs=True)

    def read(self, data):
        found = self.compare(data)
        self.do(*found.commands, context=FILE)
        self.memory = found.memory
        return found

    def do(self, *commands, context=DESK):
        outcome = engine.execute(self.history.tournament, commands, replace(context, log=self.history.recorded))
        self.history.extend(outcome.recorded, outcome.tournament)


def kinds(found):
    return [each.__struct_config__.tag for each in found.commands]


def table(state):
    return sorted((row.name, row.rank or 0, row.score, repr(row.tiebreaks)) for row in standings(state).rows)


def earlier_versions(name, data, pieces):
    """The file as its program might have saved it while the results came in, oldest first."""
    text = decode(data)[0]
    grow = {"trf": _trf, "xml": _usebio, "pbn": _pbn}[name.rpartition(".")[2]]
    return [grow(text, piece / pieces).encode() for piece in range(1, pieces)]


def _trf(text, share):
    """The rounds so far, in the last of which only some of the games are over. The points column is blank."""
    lines = text.splitlines()
    starts = {line: line.index(found[0], 80) for line in lines if (found := _first_cell(line))}
    rounds = max(((len(line) - start + 9) // 10 for line, start in starts.items()), default=0)
    paired = 1 + int(share * rounds)

    def cut(line):
        if line[:3] in ("300", "330") and int(line.split()[1 + (line[:3] == "330")]) > paired:
            return ""  # It is a team's line-up or forfeit in a round to come.
        if line[:3] == "320":
            return line[: 13 + 4 * paired]
        if line not in starts:
            return line
        start = starts[line]
        cells = [line[at : at + 10] for at in range(start, len(line), 10)][:paired]
        if len(cells) == paired and (other := cells[-1][:6].strip().lstrip("0")) and (int(other) + int(line[4:8])) % 2:
            cells[-1] = cells[-1][:9]
        return line[: start - 9] + " " * 9 + "".join(cells) if start == 89 else line[:start] + "".join(cells)

    return "\n".join(map(cut, lines)) + "\n"


def _first_cell(line):
    return line.startswith("001") and (
        re.match(r".+", line[89:]) if line[82:83] in ".," else re.search(r"  [ \d]{4} [wb-] .*", line[84:])
    )


def _usebio(text, share):
    """Each traveller's first lines. In teams, the first matches."""
    text = re.sub(r"<\?xml[^>]*>", "", text)
    if "<MATCH>" in text or "<MATCH " in text:
        return _first(text, r"<MATCH[ >].*?</MATCH>", share)
    line = r"<TRAVELLER_LINE[ >].*?</TRAVELLER_LINE>"
    return re.sub(r"<BOARD[ >].*?</BOARD>", lambda board: _first(board[0], line, share), text, flags=re.S)


def _pbn(text, share):
    """Each score table's first lines. In a file with a record for each table, the first records."""
    text = text.replace("\r\n", "\n")
    if "[ScoreTable " not in text:
        return "\n\n".join((records := text.split("\n\n"))[: 1 + int(share * len(records))]) + "\n"
    rows = r"(\[ScoreTable .*\n)((?:[^\[\n].*\n)+)"
    return re.sub(rows, lambda found: found[1] + _first(found[2], r"[^\n]+\n", share), text)


def _first(text, pattern, share):
    left = iter(range(max(1, round(share * len(re.findall(pattern, text, re.S)))), -(10**6), -1))
    return re.sub(pattern, lambda found: found[0] if next(left) > 0 else "", text, flags=re.S)


def bws_with(data, results):
    """An Access 97 database with only its first results. The other rows are marked as deleted, as TabScore would."""
    from access_parser import AccessParser

    with tempfile.NamedTemporaryFile() as copy:
        copy.write(data)
        copy.flush()
        owner = AccessParser(copy.name).catalog["ReceivedData"]
    edited, kept = bytearray(data), 0
    for page in range(0, len(data), 2048):
        kind, own, rows = struct.unpack_from("<BxxxIH", data, page)
        for flags in range(page + 11, page + 11 + 2 * rows, 2) if (kind, own) == (1, owner) else ():
            kept += not data[flags] & 0x80
            edited[flags] |= 0xC0 * (kept > results)
    struct.pack_into("<I", edited, 2048 * owner + 12, results)
    return bytes(edited)


def trf(*players):
    """Each player is a name and then cells such as `2 w 1`. A game in play has no result."""

    def line(number, name, *cells):
        games = "".join(f"  {cell.split()[0]:>4} {' '.join(cell.split()[1:]):<3}" for cell in cells)
        return f"001 {number:>4}      {name:<33}{'':42}{games}\n"

    return (
        "012 Club night\n092 Swiss\nXXR 3\n" + "".join(line(n, *each) for n, each in enumerate(players, 1))
    ).encode()


def pgn(white, black, moves, number="1.1", **tags):
    tags = {"Round": number, "White": white, "Black": black, "Result": moves.split()[-1], **tags}
    return ("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n").encode()
