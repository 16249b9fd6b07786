"""The phrases in the pages' scripts, and the catalogue that holds them together with Python's."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_javascript

from roundbook.domain.model.phrases import DECLARED, NOTES

STATIC = Path(__file__).parent / "static"

_TEXTS = {"say": 1, "sayAround": 1, "sayAs": 2, "sayCounted": 2}
"""The functions of language.js, and how many of their first arguments are text."""
_CALL = re.compile(rf"\b({'|'.join(_TEXTS)})\(")


def in_scripts() -> Iterator[Message]:
    for file in sorted(STATIC.rglob("*.js")):
        if file.name != "language.js":
            yield from in_script(file.read_text(encoding="utf-8"), file.relative_to(STATIC).as_posix())


def in_script(source: str, name: str) -> Iterator[Message]:
    # Babel's extractor passes over a call that is among another's values, so it is started afresh at each call.
    for call in _CALL.finditer(source):
        rest, function = io.BytesIO(source[call.start() :].encode()), call[1]
        _, _, found, _ = next(extract_javascript(rest, {function: None}, (), {"jsx": False}), (0, "", "", []))
        given = ((found,) if isinstance(found, str) else tuple(found))[: _TEXTS[function]]
        texts = [text for text in given if text and "${" not in text]
        if len(texts) < _TEXTS[function] or not source[call.end() :].lstrip().startswith(('"', "'")):
            line = source.count("\n", 0, call.start()) + 1
            raise ValueError(f"{name}, line {line}: give {function} its English as a plain string.")
        context = texts.pop(0) if function == "sayAs" else None
        yield Message(tuple(texts) if len(texts) > 1 else texts[0], context=context, locations=[(name, 0)])


def template() -> Catalog:
    """Every phrase, with nothing translated. Python's have their keys as contexts, and must have been imported."""
    catalogue = Catalog(project="roundbook")
    for key, forms in sorted(DECLARED.items()):
        catalogue.add(
            forms if len(forms) > 1 else forms[0], context=key, auto_comments=[NOTES[key]] if key in NOTES else []
        )
    for message in in_scripts():
        before = catalogue.get(message.id if isinstance(message.id, str) else message.id[0], message.context)
        if message.context in DECLARED or (before and before.id != message.id):
            raise ValueError(f"{message.locations[0][0]}: {message.id} is already another phrase. Give it a context.")
        catalogue[message.id] = message
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "% of" for a placeholder.
    return catalogue


def brought_up_to_date(code: str, text: str) -> Catalog:
    """A catalogue's text, or nothing for a new one, with today's phrases. No translation is lost.

    One whose English has changed is marked fuzzy, and one that is no longer used is kept at the end as a comment.
    """
    locale = code.replace("-", "_")
    if text.strip():
        catalogue = pofile.read_po(io.StringIO(text), locale, abort_invalid=True)
    else:
        catalogue = Catalog(locale, project="roundbook", header_comment="# The phrases of roundbook.", fuzzy=False)
    unused = dict(catalogue.obsolete)
    by_key = {each.context: each for each in catalogue if each.context in DECLARED}
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        old = by_key.get(message.context or "")
        if old and old.id != message.id and old.pluralizable == message.pluralizable and any(old.string or ()):
            message.string = old.string
            message.flags.add("fuzzy")
    catalogue.obsolete = {key: each for key, each in (unused | catalogue.obsolete).items() if any(each.string or ())}
    return catalogue


def written(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    catalogue.charset = "utf-8"
    pofile.write_po(out, catalogue, width=120, include_lineno=False)
    return out.getvalue()
