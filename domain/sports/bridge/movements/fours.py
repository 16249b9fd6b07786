"""Big teams: which four plays which. Fours count from 1, and with n big teams every nth four is in the same one."""

import json
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.scoring.imps import BigTeamScoring

Assignments = tuple[tuple[int, ...], ...]
"""A row for each round. Entry i is the opponent of four i + 1, or 0 if that four sits out."""


def team_of(four: int, teams: int) -> int:
    """The big team, from 1, that a four belongs to."""
    return (four - 1) % teams + 1


def assign(teams: int, fours_each: int, meetings: Sequence[Sequence[tuple[int, int]]]) -> Assignments:
    """Turn each round of `meetings` between big teams into the rounds in which each four meets each opposing four."""
    rows = []
    for meeting in meetings:
        for turn in range(fours_each):
            row = [0] * (teams * fours_each)
            for home, away in meeting:
                for index in range(fours_each):
                    ours, theirs = home + teams * index, away + teams * ((index + turn) % fours_each)
                    row[ours - 1], row[theirs - 1] = theirs, ours
            rows.append(tuple(row))
    return tuple(rows)


def check(assignments: Assignments, teams: int, fours: int) -> None:
    """Refuse assignments unless every match is given from both sides and lies between two big teams."""
    if not assignments:
        raise Refused("bad_match_assignments", "match_assignments needs a row for each round.", "match_assignments")
    for number, row in enumerate(assignments, 1):
        if (fault := _fault(row, teams, fours)) is not None:
            raise Refused("bad_match_assignments", f"Row {number} of match_assignments {fault}.", "match_assignments")


def _fault(row: Sequence[int], teams: int, fours: int) -> str | None:
    if len(row) != fours:
        return f"has {len(row)} entries, but needs one for each of the {fours} tables"
    if not any(row):
        return "has no match in it"
    for four, opponent in enumerate(row, 1):
        if not 0 <= opponent <= fours:
            return f"gives table {four} the opponent {opponent}, but the tables run from 1 to {fours}"
        if opponent == four:
            return f"has table {four} meeting itself"
    for four, opponent in enumerate(row, 1):
        if opponent and row[opponent - 1] != four:
            return f"is not symmetric: table {four} meets {opponent}, but table {opponent} meets {row[opponent - 1]}"
        if opponent and team_of(four, teams) == team_of(opponent, teams):
            return f"has table {four} meeting table {opponent}, which is in its own big team"
    return None


def common_name(names: Sequence[str], fallback: str) -> str:
    """The whole words with which all the names start: "Home A" and "Home B" give "Home"."""
    columns = zip(*(name.split() for name in names), strict=False)
    shared = takewhile(lambda words: len({word.casefold() for word in words}) == 1, columns)
    return " ".join(words[0] for words in shared).rstrip(" -–—:,/(#") or fallback


class Config(Struct, frozen=True, kw_only=True):
    """RealBridge's config file for big teams. Keys of no use here, such as `scoring_method`, are passed over."""

    big_team_size: Annotated[int, Meta(ge=8, le=64, multiple_of=4)]
    big_team_spacing: Annotated[int, Meta(ge=2, le=32)] = 2
    big_team_scoring: BigTeamScoring = "imps"
    auto_compass_switch: bool | int = False
    scoring_break: bool | int = False
    num_tables: int | None = None
    num_rounds: Annotated[int, Meta(ge=1)] | None = None
    team_names: tuple[str, ...] | None = None
    match_assignments: Assignments | None = None

    @property
    def fours(self) -> int:
        return self.big_team_spacing * self.big_team_size // 4

    def teams(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each big team's name, with the names of its fours."""
        names = self.team_names or ()
        groups = [names[index :: self.big_team_spacing] for index in range(self.big_team_spacing)]
        return [(common_name(fours, f"Team {number}"), fours) for number, fours in enumerate(groups, 1)]


# What a web page or a word processor puts in place of plain spaces and quotes.
_SPACES = str.maketrans({**dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f", " "), "\ufeff": "", "\u200b": ""})
_QUOTES = str.maketrans("“”", '""')


def read_config(source: str | dict[str, object]) -> Config:
    """Read and check a config file, given as its text or as the JSON object."""
    text = (source if isinstance(source, str) else json.dumps(source, ensure_ascii=False)).translate(_SPACES)
    try:
        document = json.loads(text if '"' in text else text.translate(_QUOTES))
        config = msgspec.convert(document, Config)
    except json.JSONDecodeError as error:
        raise _bad_config(f"is not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise _bad_config(f"cannot be used: {error}") from None
    needed = f"{config.big_team_spacing} teams of {config.big_team_size} need {config.fours}"
    if config.num_tables not in (None, config.fours):
        raise _bad_config(f"has num_tables {config.num_tables}, but {needed}")
    if config.team_names is not None and len(config.team_names) != config.fours:
        raise _bad_config(f"has {len(config.team_names)} team_names, but {needed}, one for each table")
    if config.match_assignments is not None:
        check(config.match_assignments, config.big_team_spacing, config.fours)
        if config.num_rounds not in (None, rows := len(config.match_assignments)):
            raise _bad_config(f"has num_rounds {config.num_rounds}, but {rows} rows of match_assignments")
    return config


def _bad_config(fault: str) -> Refused:
    return Refused("bad_config", f"The config file {fault}.", "config")
