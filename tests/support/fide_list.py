"""Invented rating lists in FIDE's layouts."""

import io
import zipfile
from xml.sax.saxutils import escape

COMBINED = {
    "ID Number": 1,
    "Name": 16,
    "Fed": 77,
    "Sex": 81,
    "Tit": 85,
    "WTit": 90,
    "OTit": 95,
    "FOA": 110,
    "SRtng": 114,
    "SGm": 120,
    "SK": 124,
    "RRtng": 127,
    "RGm": 133,
    "Rk": 137,
    "BRtng": 140,
    "BGm": 146,
    "BK": 150,
    "B-day": 153,
    "Flag": 159,
}
"""Each heading and the column in which it starts."""
ONE_RATING = {**dict(list(COMBINED.items())[:8]), "JAN26": 114, "Gms": 120, "K": 124, "B-day": 127, "Flag": 133}
TAGS = {
    "ID Number": "fideid",
    "Name": "name",
    "Fed": "country",
    "Sex": "sex",
    "Tit": "title",
    "WTit": "w_title",
    "OTit": "o_title",
    "FOA": "foa_title",
    "SRtng": "rating",
    "SGm": "games",
    "SK": "k",
    "RRtng": "rapid_rating",
    "RGm": "rapid_games",
    "Rk": "rapid_k",
    "BRtng": "blitz_rating",
    "BGm": "blitz_games",
    "BK": "blitz_k",
    "B-day": "birthday",
    "Flag": "flag",
}


def rated(fide_id, name, standard="", k="", **more):
    return {"ID Number": fide_id, "Name": name, "Fed": "SWE", "Sex": "M", "SRtng": standard, "SK": k, **more}


def line_of(cells, columns=COMBINED):
    line = ""
    for heading, start in columns.items():
        line = line.ljust(start - 1) + str(cells.get(heading, ""))
    return line.ljust(start + 3) + "\r\n"


def as_text(players, columns=COMBINED):
    return "".join(line_of(each, columns) for each in [{name: name for name in columns}, *players]).encode()


def element_of(player):
    cells = "".join(f"<{tag}>{escape(str(player.get(heading, '')))}</{tag}>\n" for heading, tag in TAGS.items())
    return f"<player>\n{cells}</player>\n"


def as_xml(players):
    return f"<playerslist>\n{''.join(map(element_of, players))}</playerslist>\n".encode()


def zipped(name, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()
