"""Languages other than English, read from functools import cache
from gettext catalogues such as `sv.po`. A message's context is its key."""

import io
from datetime import date
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.messages import Catalog, pofile
from babel.numbers import get_decimal_symbol

from roundbook.domain.model.language import ENGLISH, Language, pieces
from roundbook.domain.model.phrases import DECLARED, Phrase
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.words import listed

_chooser = cache(c2py)


class Translation(Language):
    """A phrase that the catalogue lacks, or marks as fuzzy, stays in English."""

    def __init__(self, code: str, catalogue: Catalog) -> None:
        self.code, self._locale = code, Locale.parse(code, sep="-")
        self._point, self._plural = get_decimal_symbol(self._locale), catalogue.plural_expr
        _chooser(self._plural)  # A rule that cannot be read is refused now, not in the middle of a view.
        self._forms: dict[str, tuple[str, ...]] = {}
        for message in catalogue:
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if message.context in DECLARED and forms and all(forms) and not message.fuzzy:
                _check(message.context, forms)
                self._forms[message.context] = forms

    def template(self, said: Phrase) -> str | None:
        forms = self._forms.get(said.key)
        if forms is None:
            return super().template(said)
        count = said.values[0] if len(forms) > 1 else None
        if isinstance(count, int):
            return forms[min(_chooser(self._plural)(abs(count)), len(forms) - 1)]
        # gettext counts only in whole numbers, so Unicode's rule decides for half a point.
        return forms[-1] if isinstance(count, float) and self._locale.plural_form(count) != "one" else forms[0]

    def figure(self, text: str) -> str:
        return text.replace(".", self._point)

    def day(self, day: date) -> str:
        return format_date(day, "long", self._locale)

    def ordinal_form(self, number: int) -> str:
        return self._locale.ordinal_form(number)


def placeholders(forms: tuple[str, ...]) -> set[str]:
    found = ((index, kind) for form in forms for _, index, kind in pieces(form) if index is not None)
    return {f"{{{index}:{kind}}}" if kind else f"{{{index}}}" for index, kind in found}


def _check(key: str, forms: tuple[str, ...]) -> None:
    wanted = placeholders(DECLARED[key])
    try:
        fits = placeholders(forms) == wanted and (len(forms) == 1 or len(DECLARED[key]) > 1)
    except ValueError:
        fits = False
    if not fits:
        needs = listed(sorted(wanted), 20) or "no placeholder"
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
        files = {_tag(file.stem): file for folder in self._folders for file in folder.glob("*.po")}
        for each in (code, code.partition("-")[0]):
            if each not in self._read and each in files:
                self._read[each] = _translation(each, files[each])
            if each in self._read:
                return self._read[each]
        known = listed(sorted({*files, *self._read}), 30)
        raise Unknown("unknown_language", f'There is no language "{code[:20]}". This service has {known}.', "lang")


def _tag(code: str) -> str:
    return code.lower().replace("_", "-")


def _translation(code: str, file: Path) -> Translation:
    try:
        with file.open(encoding="utf-8-sig") as text:
            return Translation(code, pofile.read_po(text, code.partition("-")[0], abort_invalid=True))
    except (OSError, ValueError, UnknownLocaleError, pofile.PoFileError) as error:
        detail = f"The catalogue {file.name} cannot be used: {error}. Mend it, save it as UTF-8, and ask again."
        raise Refused("bad_catalogue", detail, "lang") from error


def template() -> str:
    """A catalogue of every declared phrase, with nothing translated."""
    catalogue, out = Catalog(project="roundbook", header_comment="# The phrases of roundbook."), io.BytesIO()
    for key, forms in sorted(DECLARED.items()):
        catalogue.add(forms if len(forms) > 1 else forms[0], context=key)
    pofile.write_po(out, catalogue, width=120)
    return out.getvalue().decode()
