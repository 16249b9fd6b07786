"""Entry lists and workbooks for tests."""

import io

import openpyxl

from roundbook.domain import engine
from roundbook.service.formats.base import NOBODY, Hints
from roundbook.service.runtime.imports import as_addition

AWKWARD = [
    "O'Neil",
    "Müller, Zoë",
    "<b>A&B</b>",
    "李娜",
    "=1+1",
    '+cmd|" /c"!A1',
    'Say "hi"; go',
    "@home",
    "'=quoted",
    "-1",
]


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def bring_in(play, listed):
    """Import an entry list into a `Play`, and return the preview."""
    addition, commands = as_addition(
        listed.encode() if isinstance(listed, str) else listed, Hints(), play.state, NOBODY
    )
    outcome = engine.execute_in(play.state, commands, NOBODY)
    play.history.extend(outcome.recorded, outcome.tournament)
    return addition
