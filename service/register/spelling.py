"""Finding a name by a few typed letters. The pages do the same in kit/search.js."""

import re
import unicodedata

from roundbook.domain.model.squad import name_words, significant

_LETTERS = str.maketrans(
    dict(zip("øłđðıħŧŋ", "olddihtn", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": "", "ʼ": ""}
)
"""Letters that Unicode does not take apart into a plain letter and a mark."""
_SPELLED = str.maketrans({"ø": "oe", "ö": "oe", "ä": "ae", "ü": "ue", "å": "aa", "đ": "dj"})
"""How people write these where their keyboard lacks them, as FIDE's list does."""
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """The words of a text, in lower case and without accents or apostrophes."""
    if text.isascii():
        return _WORD.findall(text.lower().replace("'", ""))
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_LETTERS)
    return _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))


def spellings(text: str) -> list[list[str]]:
    """The words of a text, and also as they are spelt out if that differs: Müller is `muller` and `mueller`."""
    if text.isascii():
        return [words(text)]
    plain, spelled = words(text), words(unicodedata.normalize("NFC", text.casefold()).translate(_SPELLED))
    return [plain] if plain == spelled else [plain, spelled]


def share_a_word(one: str, other: str) -> bool:
    """Whether two names with one number can be one person's. Two bodies may give the same number to strangers."""
    own, theirs = ({word for each in spellings(name) for word in each if len(word) > 1} for name in (one, other))
    return not own.isdisjoint(theirs) or name_words(one) == name_words(other)


def number_in(member_id: str) -> str:
    """A member id in the form that is compared. One without a digit, such as `guest`, identifies nobody."""
    return significant(member_id) if any(map(str.isdigit, member_id)) else ""
