import datetime
import io
import zipfile

import pytest
from msgspec import to_builtins

from roundbook.domain.model.refusal import Refused
from roundbook.service.formats.entries.listing import read_listing
from roundbook.service.formats.entries.plan import plan_for
from tests.support.files import bring_in, xlsx
from tests.support.playing import Play

CLEAN = 'Name,Rating,Club\nZoë Müller,1810,Växjö\nPat O\'Neil,2105,"Cork, City"\nSøren Ås,,\n'
WANTED = [("Zoë Müller", 1810, "Växjö"), ("Pat O'Neil", 2105, "Cork, City"), ("Søren Ås", None, None)]
ROWS = [["Name", "Rating", "Club"], *map(list, WANTED)]
SEMICOLONS = "Name;Rating;Club\nZoë Müller;1810;Växjö\nPat O'Neil;2105;Cork, City\nSøren Ås;;\n"
GERMAN = "VEREIN;Elo;Nachname;Vorname;Paid\nVäxjö;1810;Müller;Zoë;x\nCork, City;2105;O'Neil;Pat\n;0;Ås;Søren"

SAVED = {
    "clean": CLEAN.encode(),
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "sep line": f"sep=;\n{SEMICOLONS}".encode(),
    "bars": SEMICOLONS.replace(";", " | ").encode(),
    "title and empty rows": f"Players\nSpring open, 2026\n\n{CLEAN}\n,,\n".replace("Pat", "\nPat").encode(),
    "total": f"{CLEAN}Total,3915,\n".encode(),
    "thousands and a count": f"{SEMICOLONS}Total;3;\n".replace("1810", "1,810").replace("2105", "2,105").encode(),
    "a total in words": f"{CLEAN}Total,3 players,\n".encode(),
    "header again": CLEAN.replace("Pat", "Name,Rating,Club\nPat").encode(),
    "decimal commas": SEMICOLONS.replace("1810", "1810,00").encode(),
    "thousands": SEMICOLONS.replace("1810", "1.810").replace("2105", "2 105").encode(),
    "scientific": CLEAN.replace("1810", "1.81E+03").encode(),
    "fenced": f"```csv\n{CLEAN}```\n".encode(),
    "unrated": CLEAN.replace("Ås,,", "Ås,n/a,-").encode(),
    "other order and spelling": GERMAN.encode(),
    "control characters": (CLEAN.replace("Zoë ", "Zoë\x7f") + "\x1b").encode(),
    "provisional ratings": CLEAN.replace("1810", "1810P12").replace("2105", "2105*").encode(),
    "a web form": CLEAN.replace("Name,Rating", "Your name,Rating (if any)").encode(),
    "xlsx": xlsx(ROWS),
    "xlsx with a cover and a title": xlsx([["Read me"]], [["Entries"], [], *ROWS]),
}


def gist(data):
    return [(each.name, each.rating, each.club) for each in read_listing(data).entrants]


def people(play):
    return [(each.person.id, each.person.name, each.rating, each.person.club) for each in play.state.roster()]


@pytest.mark.parametrize("how", SAVED)
def test_a_list_as_people_save_it_reads_like_the_clean_one(how):
    assert gist(SAVED[how]) == WANTED


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иванов Сергей", "Петрова Анна", "Смирнов Олег"]),
        ("cp1250", ["Łukasz Wójcik", "Paweł Dąbrowski", "Michał Woźniak"]),
    ],
)
def test_other_alphabets_are_recognised(encoding, names):
    assert [name for name, _, _ in gist("\n".join(["Name", *names]).encode(encoding))] == names


def test_pasted_names_need_no_header():
    assert gist(b"Ana Lind\nBerg, Bo\n\nCy Cole, 1500\n") == [
        ("Ana Lind", None, None),
        ("Berg, Bo", None, None),
        ("Cy Cole", 1500, None),
    ]


def test_small_ratings_keep_their_decimals():
    assert [rating for _, rating, _ in gist(b"Name;Rating\nAna;3,125\nBo;4,5\n")] == [3.125, 4.5]


def test_other_rows_show_whether_the_day_or_the_month_comes_first():
    def born(*dates):
        return read_listing("\n".join(["Name,Born", *(f"P{n},{each}" for n, each in enumerate(dates))]).encode())

    assert born("03/04/2009", "23/04/1987").entrants[0].born == "2009-04-03"
    assert born("03/04/2009", "04/23/1987").entrants[0].born == "2009-03-04"
    assert born("03/04/2009").entrants[0].born == "2009"
    assert "2009-04-03 or 2009-03-04" in born("03/04/2009").repairs[0]
    assert born("33010").entrants[0].born == "1990-05-17"
    assert read_listing(xlsx([["Name", "DOB"], ["Ana", datetime.date(2009, 3, 4)]])).entrants[0].born == "2009-03-04"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Player 1,Player 2\nAna Lind,Bo Berg", "Ana Lind & Bo Berg"),
        ("Pair,Name,Partner\n1,Ana Lind,Bo Berg", "Ana Lind & Bo Berg"),
        ("First name 1,Surname 1,First name 2,Surname 2\nAna,Lind,Bo,Berg", "Ana Lind & Bo Berg"),
        ("Team,Captain,Member 2\nRooks,Ana Lind,Bo Berg", "Rooks"),
        ("Team,Members\nRooks,Ana Lind; Bo Berg", "Rooks"),
        ('Team,Players\nRooks,"Ana Lind, Bo Berg"', "Rooks"),
        ("Team,Player\nRooks,Ana Lind\nRooks,Bo Berg", "Rooks"),
        ("Team,Member,Rating\nRooks,Ana Lind,1800\nRooks,Bo Berg,1700", "Rooks"),
        ("Team,Player\nRooks,Ana Lind\n,Bo Berg", "Rooks"),
    ],
)
def test_pairs_and_teams_are_read_in_each_usual_layout(text, name):
    assert [(each.name, tuple(one.name for one in each.members)) for each in read_listing(text.encode()).entrants] == [
        (name, ("Ana Lind", "Bo Berg"))
    ]


@pytest.mark.parametrize(
    "text", ["Player 1,EBU 1,Player 2,EBU 2\nAna,11,Bo,22", "Team,Player,EBU no\nAna & Bo,Ana,11\n,Bo,22"]
)
def test_each_player_of_a_pair_keeps_their_membership_number(text):
    play = Play("bridge-howell")
    bring_in(play, text)

    assert bring_in(play, "Player 1,Player 2\nAna,Bo").commands == 0
    assert [(each.name, each.member_id) for each in play.state.entrant("1").person.members] == [
        ("Ana", "11"),
        ("Bo", "22"),
    ]


def test_a_fide_id_is_preferred_to_a_national_one_and_a_contact_is_kept():
    ana, bo = read_listing(b"Name,Surname,Licence,FIDE ID,E-mail\nAna,Lind,7,11,ana@example.org\nBo,Berg,8,,").entrants

    assert (ana.name, ana.member_id, ana.contact, bo.member_id) == ("Ana Lind", "11", "ana@example.org", "8")


def test_beside_players_own_ratings_a_team_is_their_club():
    play = Play("chess-dutch")

    bring_in(play, "Name,Team,Rating\nAna,Rooks,1800\nBo,Rooks,1700")

    assert people(play) == [("1", "Ana", 1800, "Rooks"), ("2", "Bo", 1700, "Rooks")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Name,Rating\nAna,1800\nBo,strong\n", "Cell B3: “strong” is no rating"),
        (b"Name;Rating\nAna;2,100\n", "Cell B2: “2,100” could be 2100 or about 2"),
        (b"Name,Rating\nLind, Ana,1800\n", "Row 2 has more cells than the header"),
        (b'Name,Rating\n"Ana,1800\nBo,1700\n', "Line 2: a quotation mark"),
        (b"Name,Rating,Elo\nAna,1,2\n", "Cells B1 and C1"),
        (b"Club,Rating\nOslo,1800\n", "which column holds the name"),
        (b"1;Ana;Oslo;1800\n", "which column holds the name"),
        (b"Name,Born\nAna,yesterday\n", "Cell B2: “yesterday” is no birth date"),
        (b"Name,FIDE ID\nAna,1.23457E+11\n", "Cell B2: .* has lost digits"),
        (b"Name,FIDE ID\nAna,7\nBo,7\n", "Rows 2 and 3 have the same membership number"),
        (b"Id,Name\nok,Ana\nnot ok,Bo\n", "Row 3: .* cannot be an id"),
        (b"Name\nAna\n" + b"B" * 201, "Row 3: .*length <= 200"),
        (b"Name,Rating\n", "no entrants"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel"),
        (xlsx(ROWS)[:900], "no readable xlsx"),
        (b"Name\n" + b"A\n" * 20_001, "more than 20,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_that_is_wrong_or_ambiguous_is_refused_with_its_place(data, message):
    with pytest.raises(Refused, match=message):
        bring_in(Play(), data)


def repacked(change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx(ROWS))) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return out.getvalue()


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread():
    with pytest.raises(Refused, match="unpacks to over"):
        read_listing(repacked(lambda sheet: sheet + b" " * 51 * 2**20))


def test_entities_in_a_workbook_are_never_expanded():
    declared = b'<!DOCTYPE x [<!ENTITY e "1810">]><worksheet'

    with pytest.raises(Refused, match="no readable xlsx"):
        read_listing(repacked(lambda sheet: sheet.replace(b"<worksheet", declared).replace(b">1810<", b">&e;<")))


def test_importing_again_updates_and_does_not_duplicate():
    play = Play()
    bring_in(play, CLEAN)

    again = bring_in(
        play, 'Name,Rating,Club\nPat O’Neil,2110,\n,1500,\nZoë Müller,1810,Växjö\nDi Dahl,1400,\n"Ås, Søren",,'
    )

    assert people(play) == [
        ("1", "Zoë Müller", 1810, "Växjö"),
        ("2", "Pat O’Neil", 2110, "Cork, City"),
        ("3", "Ås, Søren", None, ""),
        ("4", "Di Dahl", 1400, ""),
    ]
    assert [[line.row for line in lines] for lines in (again.added, again.changed, again.skipped)] == [
        [5],
        [2, 6],
        [3, 4],
    ]
    assert [(each.field, each.before, each.after) for each in again.changed[0].changes][1] == ("rating", "2105", "2110")


def test_namesakes_stay_distinct_in_whatever_order_they_come_again():
    play = Play()
    bring_in(play, "Name,Club,Rating\nJo Berg,Oslo,1500\nJo Berg,Bergen,1600")

    bring_in(play, "Name,Club,Rating\nJo Berg,Molde,1000\nJo Berg,Bergen,1650\nJo Berg,Oslo,1550")

    assert people(play) == [
        ("1", "Jo Berg", 1550, "Oslo"),
        ("2", "Jo Berg", 1650, "Bergen"),
        ("3", "Jo Berg", 1000, "Molde"),
    ]


def test_namesakes_with_nothing_to_tell_them_apart_are_two_entrants_once():
    play = Play()
    bring_in(play, "Name\nJo Berg\nJo Berg")

    assert bring_in(play, "Name\nJo Berg\nJo Berg").commands == 0
    assert len(people(play)) == 2
    with pytest.raises(Refused, match="Row 2: more than one Jo Berg"):
        bring_in(play, "Name,Rating\nJo Berg,1700")


def test_a_membership_number_tells_a_new_name_from_a_namesake():
    play = Play()
    bring_in(play, "Name,FIDE ID\nAna Lind,11\nJo Berg,22\nJo Berg,22")

    bring_in(play, "Name,FIDE ID\nAna Holm,11\nJo Berg,33")

    assert [name for _, name, _, _ in people(play)] == ["Ana Holm", "Jo Berg", "Jo Berg"]


def test_an_id_that_belongs_to_someone_else_renames_nobody():
    play = Play()
    bring_in(play, "Name\nAna Lind")

    with pytest.raises(Refused, match="already belongs to Ana Lind"):
        bring_in(play, "ID,Name\n1,Bo Berg")


@pytest.mark.parametrize(
    "typed",
    [
        "Ana Lind 1810\nBo Berg 950\nCy Ek",
        "1. Ana Lind (1810)\n2. Bo Berg (950)\n3) Cy Ek",
        "- Ana Lind, 1810\n- Bo Berg, 950\n- Cy Ek",
        "1\tAna Lind\t1810\n2\tBo Berg\t950\n3\tCy Ek",
    ],
)
def test_a_list_typed_in_a_message_loses_its_numbering_and_keeps_its_ratings(typed):
    assert gist(typed.encode()) == [("Ana Lind", 1810, None), ("Bo Berg", 950, None), ("Cy Ek", None, None)]


@pytest.mark.parametrize(
    "names", [["Team 101", "Team 102"], ["1. FC Lund", "1. FC Ystad"], ["1. FC Lund", "Malmö 1904", "Aces"]]
)
def test_a_number_that_belongs_to_a_name_stays(names):
    assert gist("\n".join(names).encode()) == [(name, None, None) for name in names]


def test_pairs_listed_by_direction_sit_in_their_direction():
    play = Play("bridge-mitchell")

    bring_in(play, b"Name,Direction\nN1,N/S\nN2,NS\nN3,ns\nE1,EW\nE2,E-W\nE3,EW\n")
    play.pair()

    seated = [[play.state.name_of(side) for side in match.sides] for match in play.matches()]
    assert seated == [["N1", "E1"], ["N2", "E2"], ["N3", "E3"]]


def test_directions_that_cannot_fill_the_tables_are_reported():
    listing = read_listing(b"Name,Direction\nE1,EW\nE2,EW\nN1,NS\n")

    assert [each.name for each in listing.entrants] == ["E1", "E2", "N1"]
    assert "directions were left out" in listing.repairs[-1]


def test_the_preview_shows_what_was_read_of_a_new_entrant():
    ana = bring_in(Play(), b"Name,Elo,Club\nAna,1810,Lund\n").added[0]

    assert {each.field: each.after for each in ana.changes} == {"rating": "1810", "club": "Lund"}


@pytest.mark.parametrize(
    "text",
    [
        "Ana Lind - 1810\nBo Berg: 1700\nCy Cole",
        "Ana Lind,1810\nBo Berg,1700\nCy Cole,unrated",
        "Ana Lind;1810\nBo Berg;1700\nCy Cole;-",
        "1 Ana Lind 1810\n2 Bo Berg 1700\n3 Cy Cole",
        "Entries so far:\nAna Lind,1810\nBo Berg,1700\nCy Cole",
        "Friday blitz\n1. Ana Lind (1810)\n2. Bo Berg (1700)\n3. Cy Cole",
    ],
)
def test_nothing_but_the_name_gets_into_a_name_without_a_header(text):
    assert gist(text.encode()) == [("Ana Lind", 1810, None), ("Bo Berg", 1700, None), ("Cy Cole", None, None)]


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2", "Player 3"],
        ["van der Berg, Jan", "Li, Na", "Lind, Ana"],
        ['"García López, María"', '"Ruiz Díaz, Juan"'],
        ["3 Aces", "4 Kings"],
    ],
)
def test_names_that_look_like_headings_or_columns_are_all_entered(names):
    assert [name for name, _, _ in gist("\n".join(names).encode())] == [name.strip('"') for name in names]


@pytest.mark.parametrize(
    "text",
    ["Ana,ana@example.org", "Ana,+47 5550 1234", "Ana Lind,Lund\nBo Berg,Oslo", "Ana Lind, Bo Berg\nCy Cole, Di Ek"],
)
def test_an_address_a_club_or_a_partner_is_not_joined_to_a_name_without_a_header(text):
    with pytest.raises(Refused, match=r"Row 1: .* Put a header"):
        read_listing(text.encode())


def test_someone_from_one_sections_list_can_move_to_a_section_that_had_a_list_too():
    play = Play()
    play.do("add_section", section="minor", name="Minor")
    for section, names in (("main", b"Name\nAna\nBo"), ("minor", b"Name\nCy\nDi")):
        commands = plan_for(read_listing(names, None), play.history.of(section).state).commands
        play.send([each | {"section": section} for each in to_builtins(commands)])
    play.do("move_entrant", section="minor", entrant=play.history.of("minor").state.id_of(1), to="main")
    assert [each.person.name for each in play.state.roster()] == ["Ana", "Bo", "Cy"]
