"""Reads `001` records: fixed columns, found again when a name has pushed them aside."""

import re
from decimal import Decimal

from roundbook.domain.model.people import Sex
from roundbook.service.formats import dates
from roundbook.service.formats.repairs import Repairs, fault
from roundbook.service.formats.trf.report import BLANK, MAX_ROUNDS, Cell, Player

NAME_END, FIRST_CELL, CELL_WIDTH = 48, 89, 10
TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WI": "WIM", "WF": "WFM"}
SEXES: dict[str, Sex] = {"m": "m", "w": "w", "f": "w"}
RESULTS = "10=WDL+-UFHZ"
UNFINISHED = " ?X*"
NUMBER = re.compile(r"[+-]?(?:[0-9]{1,4}(?:[.,][0-9]{0,2})?|[.,][0-9]{1,2})")
CELL = re.compile(r"  ([ 0-9]{4}) ([WB\- ]) (.)")
LOOSE_CELL = re.compile(r" *([0-9]{1,4}) +([WB-]) +(\S) *")
# This matches the columns from the rating to the rank, if every number ends in its last column.
ALIGNED = re.compile(r"(?: {4}|[ 0-9]{3}[0-9]) .{3} .{11} .{10} [ 0-9.,-]{3}[0-9] (?: {4}|[ 0-9]{3}[0-9])")


def hundredths(text: str) -> int | None:
    """`2.5`, `2,5` or `.5` as hundredths; None if the text is no such number."""
    text = text.strip()
    return int(Decimal(text.replace(",", ".")) * 100) if NUMBER.fullmatch(text) else None


def whole(text: str) -> int | None:
    """The whole number in a field, or None."""
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def read_player(text: str, line: int, repairs: Repairs) -> Player:
    """One player, or a refusal that names the column at fault."""
    if len(text) > FIRST_CELL + CELL_WIDTH * MAX_ROUNDS:
        raise fault(line, f"the line holds more than {MAX_ROUNDS} rounds. Check that no line ends are missing.")
    number = whole(text[3:9])
    if not number or number > 9999:
        raise fault(line, f"columns 5-8 must hold a start number from 1 to 9999, not “{text[3:9].strip()}”.")
    shift = _shift(text)
    if shift:
        repairs.add(line, "the columns after the name were out of place, and were moved back.")
    name = " ".join(text[14 : NAME_END + shift].split())
    if not name:
        repairs.add(line, "a player without a name is called by their start number.")
    elif text[14] == " ":
        repairs.add(line, "the name starts late.")
    text = (text[:14].ljust(NAME_END) + text[NAME_END + shift :]).ljust(FIRST_CELL)
    points = hundredths(text[80:84])
    if points is None and text[80:84].strip():
        raise fault(line, f"columns 81-84 must hold the points, not “{text[80:84].strip()}”. Line up the columns.")
    if text[48:52].strip() and whole(text[48:52]) is None:
        raise fault(line, f"columns 49-52 must hold the rating, not “{text[48:52].strip()}”. Line up the columns.")
    starts = range(FIRST_CELL, len(text), CELL_WIDTH)
    return Player(
        line=line,
        number=number,
        name=name or f"Player {number}",
        sex=_sex(text[9], line, repairs),
        title=_title(text[10:14], line, repairs),
        rating=whole(text[48:52]) or None,
        federation=text[53:56].strip(),
        fide_id=text[57:68].strip().lstrip("0"),
        born=_born(text[69:79].strip(), line, repairs),
        points=points,
        rank=whole(text[84:89]) or None,
        cells=[_cell(text[at : at + CELL_WIDTH], line, n, repairs) for n, at in enumerate(starts, 1)],
    )


def _shift(text: str) -> int:
    """How far the columns after the name are out of place, as when Vega pads a name by byte or a person edits it."""
    padded = text.ljust(FIRST_CELL + 40)
    if ALIGNED.match(padded, NAME_END):
        return 0
    for shift in sorted(range(-33, 34), key=abs):
        cells = text[FIRST_CELL + shift :].upper()
        starts = range(0, len(cells), CELL_WIDTH)
        if (
            ALIGNED.match(padded, NAME_END + shift)
            and padded[82 + shift] in ".,"
            and all(CELL.fullmatch(cells[at : at + CELL_WIDTH].ljust(CELL_WIDTH)) for at in starts)
        ):
            return shift
    return 0


def _cell(text: str, line: int, round_number: int, repairs: Repairs) -> Cell:
    if not text.strip():
        return BLANK
    padded = text.upper().replace("½", "=").ljust(CELL_WIDTH)
    found = CELL.fullmatch(padded) or LOOSE_CELL.fullmatch(padded)
    if not found or found[3] not in RESULTS + UNFINISHED or " " in found[1].strip():
        raise fault(
            line,
            f"round {round_number} reads “{text.strip()}”. From column {82 + 10 * round_number} it must hold the "
            f"opponent, a colour (w, b or -) and a result ({' '.join(RESULTS)}), as in “  12 w 1”.",
        )
    if found.re is LOOSE_CELL:
        repairs.add(line, "a result stood outside its columns.")
    return Cell(whole(found[1]) or 0, found[2].lower().strip(" -"), found[3].strip(UNFINISHED), written=True)


def _sex(letter: str, line: int, repairs: Repairs) -> Sex:
    sex = SEXES.get(letter.lower(), "")
    if sex != letter.strip():
        repairs.add(line, f"the sex “{letter}” was read as “{sex}”." if sex else "an unknown sex was left out.")
    return sex


def _title(text: str, line: int, repairs: Repairs) -> str:
    written = text.strip()
    title = TITLES.get(written.upper(), written.upper())
    if title != written:
        repairs.add(line, f"the title “{written}” was read as {title}.")
    return title


def _born(text: str, line: int, repairs: Repairs) -> str:
    """An ISO date, or the year alone if that is all that is certain."""
    year = dates.year_in(text)
    days = dates.readings(text) if year else []
    if len(days) == 1:
        return days[0].isoformat()
    if days:
        repairs.add(line, "the day and month of a birth date could be either way round, so only the year was kept.")
    elif not year and text.strip("0/.- "):
        repairs.add(line, "a birth date without a four-digit year was left out.")
    return str(year or "")
