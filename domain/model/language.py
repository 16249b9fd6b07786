"""Turns phrases into text. English needs no file; the service makes other languages from catalogues."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache, reduce
from string import Formatter

from roundbook.domain.model.phrases import (
    ALL_OF,
    DECLARED,
    JOINED,
    LIST_LAST,
    LIST_NEXT,
    NAMES,
    Phrase,
    Words,
    phrase,
)

NameOf = Callable[[int], str]

_MENTION = re.compile(r"\{(\d+)\}")
_ORDINALS = {
    "one": phrase("ordinal.one", "{0}st"),
    "two": phrase("ordinal.two", "{0}nd"),
    "few": phrase("ordinal.few", "{0}rd"),
}
_COLOURS = {"W": phrase("colour.w", "W"), "B": phrase("colour.b", "B")}
_LISTS = {ALL_OF.key, NAMES.key}
_OTHER_ORDINAL = phrase("ordinal.other", "{0}th")


@cache
def pieces(template: str) -> tuple[tuple[str, int | None, str], ...]:
    """Each run of text, with the index and the kind of the placeholder after it."""
    parsed = Formatter().parse(template)
    return tuple((text, None if index is None else int(index), kind or "") for text, index, kind, _ in parsed)


class Language:
    """English. Another language overrides the methods that come before `word`."""

    code = "en"

    def template(self, said: Phrase) -> str | None:
        """The wording, in the form that the count asks for."""
        forms = DECLARED.get(said.key)
        return forms[len(forms) > 1 and said.values[0] != 1] if forms else None

    def figure(self, text: str) -> str:
        """A figure that was written with a decimal point."""
        return text

    def day(self, day: date) -> str:
        return f"{day.day} {day:%B %Y}"

    def in_mid_sentence(self, title: str) -> str:
        """A title such as `Board 3`, where it does not begin a sentence."""
        return title.lower()

    def ordinal_form(self, number: int) -> str:
        """Which of Unicode's plural categories an ordinal is in."""
        return "other" if number % 100 in (11, 12, 13) else {1: "one", 2: "two", 3: "few"}.get(number % 10, "other")

    def word(self, said: Words, name_of: NameOf = str) -> str:
        """The text. In one that is not a phrase, `{7}` stands for an entrant."""
        if isinstance(said, str):
            return _MENTION.sub(lambda found: name_of(int(found[1])), said) if "{" in said else said
        key, values = said.key, said.values
        if key == JOINED.key:
            return str(values[0]).join(self._value(each, "words", name_of) for each in values[1:])
        if key in _LISTS:
            return self._list([self._value(each, "name" if key == NAMES.key else "", name_of) for each in values])
        template = self.template(said)
        if template is None:  # A newer release stored this phrase, so its key is all that can be shown.
            return key
        parts = []
        for text, index, kind in pieces(template):
            parts.append(text)
            if index is not None:
                value = values[index]
                parts.append(value if not kind and type(value) is str else self._value(value, kind, name_of))
        return "".join(parts)

    def _value(self, value: float | Words, kind: str, name_of: NameOf) -> str:
        if kind == "lower":
            return self.in_mid_sentence(self._value(value, "words", name_of))
        if isinstance(value, Phrase):
            return self.word(value, name_of)
        if isinstance(value, str):
            if kind == "date":
                return self.day(date.fromisoformat(value))
            if kind == "colours":
                return "".join(self.word(_COLOURS[letter]) for letter in value)
            return self.word(value, name_of) if kind == "words" else self.figure(value) if kind == "figure" else value
        if kind == "name":
            return name_of(int(value))
        if kind == "ordinal":
            return self.word(_ORDINALS.get(self.ordinal_form(int(value)), _OTHER_ORDINAL)(value))
        return self.figure(str(value))

    def _list(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.word(LIST_LAST(reduce(lambda some, item: self.word(LIST_NEXT(some, item)), items[:-1]), items[-1]))

    def __repr__(self) -> str:
        return f"<language {self.code}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Language) and other.code == self.code

    def __hash__(self) -> int:
        return hash(self.code)


ENGLISH = Language()
