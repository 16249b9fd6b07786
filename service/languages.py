"""Languages other than English, read from gettext catalogues such as `sv.po`.

A message of Python's has its key as its context. Every other message is for the pages' scripts.
"""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.messages import Catalog, Message, pofile
from babel.numbers import get_decimal_symbol

from roundbook.domain.model.language import ENGLISH, Language, pieces
from roundbook.domain.model.phrases import DECLARED, Phrase
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.words import listed

_chooser = cache(c2py)
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_NAMED = re.compile(r"\{\w*\}|[{}]")
_STANDS_IN = {"no": "nb", "nn": "nb"}
"""Browsers name Norwegian in three ways."""


class Translation(Language):
    """A phrase that the catalogue lacks, or marks as fuzzy, stays in English."""

    def __init__(self, code: str, catalogue: Catalog) -> None:
        self.code, self._locale = code, Locale.parse(code, sep="-")
        self._point, self._plural = get_decimal_symbol(self._locale), catalogue.plural_expr
        _chooser(self._plural)  # A rule that cannot be read is refused now, not in the middle of a view.
        self._forms: dict[str, tuple[str, ...]] = {}
        self._undeclared: dict[str, tuple[str, ...]] = {}
        """Phrases of modules that have not been imported yet, such as the formats. They are checked when used."""
        self.for_pages: dict[str, str | dict[str, str]] = {}
        """The scripts' phrases, as language.js takes them."""
        # Browsers choose a plural by Unicode's categories, so each needs a count with which to ask gettext's rule.
        self._samples = {self._locale.plural_form(count): count for count in range(200, -1, -1)}
        for message in catalogue:
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if not (message.id and forms and all(forms)) or message.fuzzy:
                continue
            if message.context in DECLARED:
                _check(message.context, forms)
                self._forms[message.context] = forms
            elif message.context and "." in message.context:
                self._undeclared[message.context] = forms
            else:
                self._add_for_pages(message, forms)

    def _add_for_pages(self, message: Message, forms: tuple[str, ...]) -> None:
        english = (message.id,) if isinstance(message.id, str) else tuple(message.id)
        wanted = set(_NAMED.findall(" ".join(english)))
        # A form that only one count takes may spell the count out.
        if set(_NAMED.findall(" ".join(forms))) != wanted or any(
            wanted - {"{count}"} - set(_NAMED.findall(form)) for form in forms
        ):
            raise ValueError(f'"{english[0]}" must have {listed(sorted(wanted), 20) or "no placeholder"}')
        key = f"{message.context}\x04{english[0]}" if message.context else english[0]
        by_category = {category: self._form(forms, count) for category, count in self._samples.items()}
        self.for_pages[key] = {"other": forms[-1]} | by_category if message.pluralizable else forms[0]

    def _form(self, forms: tuple[str, ...], count: int) -> str:
        return forms[min(_chooser(self._plural)(abs(count)), len(forms) - 1)]

    def template(self, said: Phrase) -> str | None:
        forms = self._forms.get(said.key)
        if said.key in self._undeclared and said.key in DECLARED and _fits(said.key, self._undeclared[said.key]):
            forms = self._undeclared[said.key]
        if forms is None:
            return super().template(said)
        count = said.values[0] if len(forms) > 1 else None
        if isinstance(count, int):
            return self._form(forms, count)
        # gettext counts only in whole numbers, so Unicode's rule decides for half a point.
        return forms[-1] if isinstance(count, float) and self._locale.plural_form(count) != "one" else forms[0]

    def figure(self, text: str) -> str:
        return _POINT.sub(self._point, text)

    def day(self, day: date) -> str:
        return format_date(day, "long", self._locale)

    def in_mid_sentence(self, title: str) -> str:
        return title  # Some languages capitalise their nouns, and a capital does no harm in the others.

    def ordinal_form(self, number: int) -> str:
        return self._locale.ordinal_form(number)


def placeholders(forms: tuple[str, ...]) -> set[str]:
    found = ((index, kind) for form in forms for _, index, kind in pieces(form) if index is not None)
    return {f"{{{index}:{kind}}}" if kind else f"{{{index}}}" for index, kind in found}


def _fits(key: str, forms: tuple[str, ...]) -> bool:
    try:
        return placeholders(forms) == placeholders(DECLARED[key]) and (len(forms) == 1 or len(DECLARED[key]) > 1)
    except ValueError:
        return False


def _check(key: str, forms: tuple[str, ...]) -> None:
    if not _fits(key, forms):
        needs = listed(sorted(placeholders(DECLARED[key])), 20) or "no placeholder"
        raise ValueError(f'"{key}" must have {needs}, and plural forms only if its English has')


class Languages:
    """The shipped catalogues and a club's own, which go first. Each is read once, when it is first asked for."""

    def __init__(self, own: Path) -> None:
        self._folders = (Path(__file__).parent / "catalogues", own)
        self._read: dict[str, Language] = {ENGLISH.code: ENGLISH}

    def get(self, code: str) -> Language:
        """The language for a tag such as `sv` or `de-AT`. A region without a catalogue gets its language's."""
        code = _tag(code)
        if code in self._read:
            return self._read[code]
        files, plain = self._files(), code.partition("-")[0]
        for each in (code, plain, _STANDS_IN.get(plain, plain)):
            if each not in self._read and each in files:
                self._read[each] = _translation(each, files[each])
            if each in self._read:
                return self._read[each]
        known = listed(sorted({*files, *self._read}), 30)
        raise Unknown("unknown_language", f'There is no language "{code[:20]}". This service has {known}.', "lang")

    def first_of(self, codes: Iterable[str]) -> Language:
        """The first of these that can be had, or else English. A page is never refused for its language."""
        for code in codes:
            try:
                return self.get(code)
            except Refused as refusal:
                if refusal.code == "bad_catalogue":
                    logging.getLogger(__name__).warning(refusal.detail)
        return ENGLISH

    def names(self) -> dict[str, str]:
        """By code, each language's name for itself."""
        found = {ENGLISH.code: "English"}
        for code in sorted(self._files()):
            with suppress(ValueError, UnknownLocaleError):
                name = Locale.parse(code, sep="-").display_name or code
                found[code] = name[0].upper() + name[1:]
        return found

    def _files(self) -> dict[str, Path]:
        return {_tag(file.stem): file for folder in self._folders for file in folder.glob("*.po")}


def _tag(code: str) -> str:
    return code.lower().replace("_", "-")


def _translation(code: str, file: Path) -> Translation:
    try:
        with file.open(encoding="utf-8-sig") as text:
            return Translation(code, pofile.read_po(text, code.partition("-")[0], abort_invalid=True))
    except (OSError, ValueError, UnknownLocaleError, pofile.PoFileError) as error:
        detail = f"The catalogue {file.name} cannot be used: {error}. Mend it, save it as UTF-8, and ask again."
        raise Refused("bad_catalogue", detail, "lang") from error
