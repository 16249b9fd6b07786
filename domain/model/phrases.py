"""What players read is a phrase: a key and values. It becomes text only when a reader's language is known.

A phrase is declared once, at the top of the module that uses it, with its English. See docs/architecture.md.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct


class Phrase(Struct, frozen=True, array_like=True, gc=False):
    """A draw stores it as `["key", [7, 2.5]]`, so a key and the order of its values never change."""

    key: str
    values: tuple[int | float | str | Phrase, ...] = ()

    def __call__(self, *values: int | float | str | Phrase) -> Phrase:
        """The declared phrase with its values."""
        return Phrase(self.key, values)

    def __str__(self) -> str:
        """The English, for refusals and the officials' log. An entrant is left as `{7}`."""
        from roundbook.domain.model.language import ENGLISH

        return ENGLISH.word(self, "{{{}}}".format)


Words = str | Phrase
"""A phrase, or text that is the same in every language, such as the English that a draw of format 1 stored."""

DECLARED: dict[str, tuple[str, ...]] = {}
"""The English of every key: one form, or the singular and the plural."""
NOTES: dict[str, str] = {}
"""What a translator should know of a phrase, by its key."""


def phrase(key: str, english: str, plural: str = "", *, note: str = "") -> Phrase:
    """Declare a phrase. If it has a plural, its first value is the count that chooses the form."""
    if note:
        NOTES[key] = note
    forms = (english, plural) if plural else (english,)
    if DECLARED.setdefault(key, forms) != forms:
        raise ValueError(f'The key "{key}" is already the phrase "{DECLARED[key][0]}". Choose another key.')
    return Phrase(key)


# These keys take any number of values, so a language words them itself.
ALL_OF, NAMES, JOINED = Phrase("&"), Phrase("@"), Phrase("+")

LIST_NEXT = phrase("list.next", "{0}, {1}")
LIST_LAST = phrase("list.last", "{0} and {1}")
MORE = phrase("list.more", "{0} more", "{0} more")
NAME = phrase("name", "{0:name}")
_VERSUS = phrase("list.versus", "{0} v {1}")
_AS_IT_IS = phrase("list.one", "{0}")


def all_of(items: Iterable[int | Words], most: int = 6) -> Phrase:
    """`a, b and c`, or the first few and a count of the rest."""
    return ALL_OF(*_first(list(items), most))


def names(numbers: Iterable[int], most: int = 6) -> Phrase:
    """The same for entrants, given by start number."""
    return NAMES(*_first(list(numbers), most))


def versus(sides: Iterable[str]) -> Phrase:
    """`Ana v Bo`."""
    first, *others = sides
    return reduce(_VERSUS, others, _AS_IT_IS(first))


def _first(items: list[int | Words], most: int) -> list[int | Words]:
    return items if len(items) <= most else [*items[:most], MORE(len(items) - most)]


def joined(separator: str, parts: Iterable[Words]) -> Words:
    """Whole sentences or clauses in a row, without the empty ones."""
    given = [part for part in parts if part]
    return JOINED(separator, *given) if len(given) > 1 else given[0] if given else ""


def sentences(*parts: Words) -> Words:
    return joined(" ", parts)
