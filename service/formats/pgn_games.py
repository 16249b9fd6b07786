"""Reads what a broadcast needs of a PGN: the tags, the clocks, the last move and the result. No move is checked."""

import re
from dataclasses import dataclass, field

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.text import check_size, decode, lines, opening

MOST_GAMES = 10_000
_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]\s*')
_TAG_LINE = re.compile(r'\[\s*\w+\s+"')
_PLAYER = re.compile(r'\[\s*(?:White|Black|ePGN)\s+"', re.IGNORECASE)
_TOKEN = re.compile(r"\{[^}]*\}?|;[^\n]*|[()]|[0-9]+\.+|[^\s{();]+")
_MOVE = re.compile(r"(?:[A-Z]?[a-h]?[1-8]?[x-]?[a-h][1-8](?:=?[A-Z])?|[O0]-[O0](?:-[O0])?)[+#]?(?=[!?]*$)")
_CLOCK = re.compile(r"\[%clk\s+(?:([0-9]{1,3}):)?([0-9]{1,3}):([0-9]{1,2})(?:\.[0-9]+)?\s*\]")
_RESULTS = {
    **{text: text for text in ("1-0", "0-1", "1/2-1/2", "0-0", "1/2-0", "0-1/2")},
    "0.5-0.5": "1/2-1/2",
    "1/2": "1/2-1/2",
    "+--": "+-",
    "--+": "-+",
    "---": "--",
    "+/-": "+-",
    "-/+": "-+",
}


@dataclass(frozen=True)
class Progress:
    plies: int = 0
    """How many half-moves have been made, counting from the starting position."""
    last_move: str = ""
    clocks: tuple[int | None, int | None] = (None, None)
    """The seconds that White and Black had left after their latest timed moves."""


@dataclass
class Game:
    tags: dict[str, str] = field(default_factory=dict)
    """By their names in lower case."""
    text: list[str] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, str]:
        return self.tags.get("white", ""), self.tags.get("black", "")

    @property
    def numbers(self) -> list[int]:
        """The round, and after it the board if `Round` has that too."""
        parts = self.tags.get("round", "").split(".")
        return [int(part) for part in parts] if all(part.isdecimal() and len(part) < 6 for part in parts) else []

    @property
    def board(self) -> int | None:
        stated = self.tags.get("board", "")
        return int(stated) if stated.isdecimal() and len(stated) < 6 else self.numbers[-1] if self.numbers[1:] else None

    @property
    def ending(self) -> str:
        """The result or the `*` that ends the moves. A game without one is still being written."""
        text = re.sub(r"(?:\s*\{[^{}]*\})+$", "", " ".join(self.text[-4:]).strip()[-500:])
        last = re.split(r"[\s})]", text)[-1]
        if last in ("1/2", "0-0") and self.tags.get("result") != last:  # It is half of a draw, or castling.
            return ""
        return "*" if last == "*" else _result(last)

    @property
    def result(self) -> str | None:
        """There is none while the tag and the end of the moves contradict each other."""
        found = {_result(self.tags.get("result", "")), self.ending} - {"", "*"}
        forfeit = {"1-0": "+-", "0-1": "-+"}
        if len(found) == 2 and (plain := found & forfeit.keys()) and forfeit[min(plain)] in found:
            found -= plain
        if len(found) != 1:
            return None
        unplayed = self.tags.get("termination", "").lower() == "unplayed"
        return forfeit.get(min(found), min(found)) if unplayed else min(found)

    def progress(self) -> Progress:
        """Of the main line. Comments and variations are passed over."""
        plies = depth = 0
        last, clocks = "", list[int | None]((None, None))
        for token in _TOKEN.findall("\n".join(self.text)):
            if token in "()":
                depth = max(0, depth + (1 if token == "(" else -1))
            elif depth:
                continue
            elif token[0] == "{":
                if last and (clock := _CLOCK.search(token)):
                    clocks[(plies - 1) % 2] = 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + int(clock[3])
            elif token[-1] == "." and (number := token.rstrip(".")).isdecimal() and not last and len(number) < 5:
                plies = max(0, 2 * int(number) - 2) + token.endswith("..")  # A game may begin from a position.
            elif (move := _MOVE.match(token)) and not (token == "0-0" and self.ending == "0-0"):
                plies, last = plies + 1, move[0].replace("0", "O")
        return Progress(plies if last else 0, last, (clocks[0], clocks[1]))


def _result(text: str) -> str:
    return _RESULTS.get(text.replace("½", "1/2").replace("–", "-").replace(" ", ""), "")


def recognises(data: bytes) -> bool:
    return bool(_PLAYER.search(opening(data)))


def read_games(data: bytes, encoding: str | None = None) -> list[Game]:
    """The games that are written to their end."""
    check_size(data, "A PGN", 32, 1_000_000)
    games = [Game()]
    for line in lines(decode(data, encoding)[0]):
        line = line.strip().lstrip("\ufeff").rstrip("\x1a")
        if _TAG_LINE.match(line):
            for name, value in _TAG.findall(line[:2000]):
                if games[-1].text or name.lower() in games[-1].tags:
                    games.append(Game())
                games[-1].tags[name.lower()] = " ".join(re.sub(r"\\(.)", r"\1", value).split())
        elif line and not line.startswith("%"):
            games[-1].text.append(line)
        if len(games) > MOST_GAMES:
            raise Malformed("too_large", f"The PGN has more than {MOST_GAMES:,} games. Follow one round's file.")
    return [game for game in games if game.ending and all(name.strip("?") for name in game.names)]
