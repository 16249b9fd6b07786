"""Finds the header of an entry list, and what each column holds."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.squad import PARTICULARS
from roundbook.service.formats.entries.grid import Grid, Row, cell_name

HEADER_WITHIN = 30
SPELLINGS = {
    "name": "name names fullname playername player players participant competitor spieler teilnehmer joueur nom "
    "nombre jugador naam speler navn namn spiller spelare nome yourname yourfullname",
    "first": "firstname first givenname forename vorname prenom voornaam fornavn fornamn",
    "last": "lastname last surname familyname nachname familienname nomdefamille apellido apellidos achternaam "
    "etternavn efternavn efternamn cognome",
    "team": "team teamname pair pairname mannschaft equipe equipo lag squadra",
    "partner": "partner partnername",
    "captain": "captain captainname",
    "members": "members member teammembers lineup",
    "id": "id entrant entrantid playerid",
    "rating": "rating rtg elo fiderating fideelo elofide rtgi irtg ratingfide grade wertung classement",
    "national_rating": "nationalrating rtgn nrtg dwz nwz ecf uscf localrating masterpoints",
    "club": "club clubcity clubname verein klubb klub vereniging school",
    "federation": "federation fed country nation nationality land pays",
    "title": "title fidetitle titel titre",
    "sex": "sex gender geschlecht sexe kjonn kon sexo mf",
    "born": "born birth birthdate dateofbirth dob birthday birthyear yearofbirth yob geburtsdatum geburtsjahr "
    "datedenaissance fodt",
    "member_id": "fideid fide fideno fidenumber idfide memberid memberno membernumber membershipnumber",
    "national_id": "nationalid licence license ebu ebuno ebunumber acbl acblno acblnumber",
    "contact": "contact email emailaddress epost",
    "phone": "phone mobile telephone tel telefon",
    "table": "fixedtable",
    "board": "board bo bd boardno boardnumber boardorder brett echiquier",
    "k": "k kfactor",
    "paid": "paid feepaid payment haspaid bezahlt paye betalt betaald pagado",
    "direction": "direction nsew",
    "categories": "category categories cat group agegroup kategorie categorie klasse",
}
MEANINGS = {spelling: meaning for meaning, spellings in SPELLINGS.items() for spelling in spellings.split()}
YES = frozenset({"x", "y", "yes", "yesplease", "true", "1", "checked", "on", "ok", "ja", "oui", "si", "wahr", "vrai"})
NO = frozenset(
    {"", "n", "no", "nothanks", "false", "0", "na", "none", "unchecked", "off", "nein", "nej", "non", "falsch"}
)
"""What a cell says, once `plain`, to answer a question."""
NAMING = ("name", "first", "last", "team", "members")
NUMBERED = re.compile(r"(?:player|member|board|spieler|joueur)?([a-z]*)([1-9][0-9]?)([a-z]*)")


class Column(NamedTuple):
    """What a column holds; `member` counts from 1 where it is about one player of a pair or team."""

    meaning: str
    member: int = 0


class Header(NamedTuple):
    """The header row, the place of each column that is understood, and the rows below."""

    grid: Grid
    row: Row
    columns: dict[Column, int]
    below: list[Row]


def plain(text: str) -> str:
    """Lower-case letters and digits alone, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ø", "o"))
    return "".join(letter for letter in letters if letter.isalnum())


def meaning(heading: str) -> Column | None:
    word = plain(re.sub(r"\([^()]*\)", "", heading[:60]))
    if word in MEANINGS:
        return Column(MEANINGS[word])
    if (numbered := NUMBERED.fullmatch(word)) and not word.isdigit():
        part = MEANINGS.get(numbered[1] + numbered[3] or "name")
        part = "member_id" if part == "id" and word.startswith("member") else part
        if part in ("name", "first", "last", "member_id", "national_id", *PARTICULARS):
            return Column(part, int(numbered[2]))
    return None


def find_header(grids: list[Grid], is_own: Callable[[str], bool] = lambda _: False) -> Header | None:
    """The row that names the most columns, a name among them. The caller reads those that it calls its own."""
    best: tuple[int, Grid, int] | None = None
    for grid in grids:
        for at, row in enumerate(grid.rows[:HEADER_WITHIN]):
            known = [column for cell in row.cells if (column := meaning(cell)) and not is_own(cell)]
            # Of two rows that name as many, the wider is the header and the other a title, such as "Players".
            weight = 1000 * len(known) + sum(map(bool, row.cells))
            if _is_header(known) and (best is None or weight > best[0]):
                best = (weight, grid, at)
    if best is None:
        return None
    _, grid, at = best
    return Header(grid, grid.rows[at], _columns(grid.rows[at], is_own), grid.rows[at + 1 :])


def _is_header(known: list[Column]) -> bool:
    """A header has a column of names. `Player 1` with no other heading beside it is taken for an entrant."""
    return any(column.meaning in NAMING and (len(known) > 1 or not column.member) for column in known)


def _columns(row: Row, is_own: Callable[[str], bool]) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    for at, heading in enumerate(row.cells):
        column = None if is_own(heading) else meaning(heading)
        if column in columns:
            first = columns[column]
            raise Malformed(
                "ambiguous_file",
                f"Cells {cell_name(row.number, first)} and {cell_name(row.number, at)}: “{row.cells[first]}” and "
                f"“{heading}” are both the {column.meaning.replace('_', ' ')}. Rename or remove one of the columns.",
            )
        if column:
            columns[column] = at
    name = columns.get(Column("name"))
    if name is not None and plain(row.cells[name]) in ("players", "names") and Column("team") in columns:
        columns.setdefault(Column("members"), columns.pop(Column("name")))
    return columns
