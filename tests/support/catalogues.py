"""A made-up language, in which any English that is left stands out."""

import re
import string
from functools import cache

from roundbook.service.formats.registry import writers
from roundbook.service.pages.phrases import brought_up_to_date, written

PSEUDO = "bg"
"""It goes by Bulgarian's code, so that the browser's own dates and lists have no Latin letters either."""

_CYRILLIC = str.maketrans(string.ascii_letters, "абцдефгхийклмнопяршстувъызАБЦДЕФГХИЙКЛМНОПЯРШСТУВЪЫЗ")


def disguised(english):
    return "".join(each if each[:1] == "{" else each.translate(_CYRILLIC) for each in re.split(r"(\{.*?\})", english))


@cache
def pseudo_catalogue():
    writers()  # The files' phrases are declared when their writers are imported.
    catalogue = brought_up_to_date(PSEUDO, "")
    for each in catalogue:
        if each.id:
            each.string = tuple(map(disguised, each.id)) if each.pluralizable else disguised(each.id)
    return written(catalogue)


def teach(server, code=PSEUDO):
    """Gives a service the made-up language, as a club would add one."""
    folder = server.service.settings.data / "languages"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{code}.po").write_bytes(pseudo_catalogue())
