"""Tells which sections a sign-up form's headings and cells mean, such as `XD`, `Mixed (£8)` or `Doubles partner`."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from roundbook.domain.model.section import Section
from roundbook.service.formats.entries.columns import meaning, plain

Words = frozenset[str]
SYNONYMS = {
    spelling: said.split()
    for said, spellings in {
        "men": "mens man male gentlemen gentlemens gents",
        "women": "womens woman female ladies lady",
        "boys": "boy",
        "girls": "girl",
        "singles": "single",
        "doubles": "double",
        "men singles": "ms",
        "women singles": "ws ls",
        "men doubles": "md",
        "women doubles": "wd ld",
        "mixed doubles": "xd mx mxd mixed",
        "boys singles": "bs",
        "girls singles": "gs",
        "boys doubles": "bd",
        "girls doubles": "gd",
    }.items()
    for spelling in spellings.split()
}
FILLERS = frozenset({"the", "a", "in", "for", "of", "your", "you", "who", "is", "what", "if", "any", "name", "full"})
EVENTS = frozenset({"event", "events", "draw", "draws", "section", "sections", "discipline", "disciplines"})
ASKING = frozenset(
    {"which", "would", "will", "do", "are", "like", "want", "wish", "to", "enter", "entering", "entered", "play"}
    | {"playing", "select", "choose", "tick", "please", "all", "that", "apply", "be", "s"}
)
PARTNER = frozenset({"partner", "partners"})
NUMBER = frozenset({"id", "no", "number", "member", "membership", "licence", "license"})
SENT = ("timestamp", "submitted", "submittedat", "submissiondate", "completiontime", "zeitstempel", "horodateur")
FEE = re.compile(r"[£$€] ?[0-9][0-9.,]*|[0-9][0-9.,]* ?(?:[£$€]|kr\b|eur\b)", re.IGNORECASE)
SEPARATOR = re.compile(r"(?i)((?:[;/|+&]|,(?![0-9]{2}\b)|\band\b)(?![^()]*\)))")
ASIDE = re.compile(r"\([^()]*\)")


class Heading(NamedTuple):
    """A column that only a list of several sections has. `words` narrow a partner's column to some of them."""

    kind: Literal["events", "tick", "partner", "partner_id", "sent"]
    section: str | None = None
    words: Words = frozenset()


def words_in(text: str) -> Words:
    """The words of an event's name, the same for `Ladies' doubles` and `WD`."""
    text = re.sub(r"(?i)\b(?:u|under)[ -]?(?=[0-9])", "u", FEE.sub(" ", text[:200]))
    given = map(plain, re.findall(r"[^\W_]+", re.sub("['’`]", "", text)))
    return frozenset(word for each in given for word in SYNONYMS.get(each, [each]))


class Events:
    """The sections of a tournament, by what a form may call them."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self._titles = {state.id: state.title for state in sections}
        self.words = {section: words_in(title) for section, title in self._titles.items()}
        self._named: dict[Words, list[str]] = {}
        for section, words in self.words.items():
            self._named.setdefault(words, []).append(section)
        for section in self.words:
            self._named.setdefault(words_in(section), [section])

    def named(self, text: str) -> str | None:
        """The one section that a text names, with or without its remarks in brackets."""
        return self._only(words_in(text)) or self._only(words_in(ASIDE.sub(" ", text[:200])))

    def _only(self, words: Words) -> str | None:
        found = self._named.get(words, ()) if words else ()
        return found[0] if len(found) == 1 else None

    def listed(self, cell: str) -> list[tuple[str, str | None]]:
        """Each event in a cell, with its section if it has one. A section's own name may hold a separator."""
        pieces = SEPARATOR.split(cell[:2000])
        if len(pieces) > 1 and (whole := self._joined(pieces)):
            return [(cell, whole)]
        found: list[tuple[str, str | None]] = []
        at = 0
        while at < len(pieces):
            end = next((end for end in (at + 5, at + 3) if self._joined(pieces[at:end])), at + 1)
            if plain(text := "".join(pieces[at:end]).strip()):
                section = self._joined(pieces[at:end]) if len(pieces[at:end]) > 1 else None
                found += [(text, section)] if section else self._side_by_side(text)
            at = end + 1
        return found

    def _joined(self, pieces: list[str]) -> str | None:
        """The section that pieces name together. `Doubles, Mixed` has the words of one, but is a list of two."""
        section = self.named("".join(pieces))
        if section is None or SEPARATOR.search(self._titles[section]):
            return section
        return None if sum(bool(self.named(piece)) for piece in pieces[::2]) > 1 else section

    def _side_by_side(self, text: str) -> list[tuple[str, str | None]]:
        """Events with only spaces between them, as the lines of a cell are once it has been read."""
        whole, words = self.named(text), text.split()
        # For each word, the events that the words from there on spell out, if they do.
        from_word: dict[int, list[tuple[str, str | None]]] = {len(words): []}
        for start in reversed(range(len(words) if len(words) <= 40 else 0)):
            for end in (end for end in range(start + 1, start + 7) if end in from_word):
                section = self.named(name := " ".join(words[start:end]))
                if section and not self._ends_list(section, from_word.get(start, [])):
                    from_word[start] = [(name, section), *from_word[end]]
        found = from_word.get(0, [(text, None)])
        return [(text, whole)] if whole and not self._ends_list(whole, found) else found

    def _ends_list(self, section: str, apart: list[tuple[str, str | None]]) -> bool:
        """Whether words that fit a section are another event and then that section, as `Doubles Mixed` is."""
        if len(apart) < 2 or apart[1][1] != section:
            return False
        return not plain(self._titles[section]).startswith(plain(apart[0][0]))

    def heading(self, text: str) -> Heading | None:
        words = words_in(text)
        if words & PARTNER:
            rest = words - PARTNER - FILLERS - NUMBER
            if not any(rest <= own for own in self.words.values()):
                rest = words_in(ASIDE.sub(" ", text[:200])) - PARTNER - FILLERS - NUMBER
            section = self._only(rest)
            if section or any(rest <= own for own in self.words.values()):
                return Heading("partner_id" if words & NUMBER else "partner", section, rest)
            return None
        if meaning(text):
            return None
        if plain(text) in SENT:
            return Heading("sent")
        # A form's grid heads each column with the question, and then the choice in square brackets.
        choice = re.search(r"\[([^\[\]]+)\]$", text)
        if section := self.named(choice[1] if choice else text) or self._only(words - ASKING - FILLERS - EVENTS):
            return Heading("tick", section)
        bare = {word for word in words_in(ASIDE.sub(" ", text[:200])) if not word.isdigit()}
        if bare & EVENTS and bare <= EVENTS | ASKING | FILLERS:
            return Heading("events")
        return Heading("tick") if words & {"singles", "doubles"} or (choice and words & EVENTS) else None
