"""The lines of a TRF, written strictly: every field in its columns, with ranks and the code for each kind of bye."""

import unicodedata
from collections.abc import Callable, Iterator
from datetime import date

from roundbook.domain.commands.fixtures import day_of_match, day_of_round
from roundbook.domain.model.cards import Entry, Kind
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.pairing.round_robin import RoundRobin
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.release import RELEASE
from roundbook.domain.sports.chess import columns
from roundbook.domain.sports.chess.dutch import Dutch
from roundbook.domain.sports.chess.edition import edition_of
from roundbook.domain.sports.chess.fide_swiss import FideSwiss
from roundbook.domain.sports.chess.rated.time_control import coded
from roundbook.domain.sports.chess.sport import UNRATED, Chess
from roundbook.domain.sports.chess.tiebreaks.base import Fide
from roundbook.service.formats import dates
from roundbook.service.formats.trf.notes import Notes
from roundbook.service.formats.trf.players import hundredths
from roundbook.service.formats.trf.report import MAX_ROUNDS, Scheme
from roundbook.service.formats.trf.settings import edition_on, fide_codes

NAME_WIDTH = 33
BYE_CODES = {"full": "F", "half": "H", "zero": "Z", "free": "U"}
UNRATED_CODES = {"1": "W", "=": "D", "0": "L"}
PLAIN_LETTERS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "’": "'", "–": "-"}
    | dict(zip("øØłŁđĐðÐı", "oOlLdDdDi", strict=True))
)


class Lines:
    def __init__(self, state: Section, ranking: Ranking, version: int, ascii_only: bool) -> None:
        assert isinstance(state.rules.sport, Chess)
        self.state, self.sport, self.modern, self.ascii_only = state, state.rules.sport, version >= 2026, ascii_only
        self.ranking = ranking
        # The ranking strikes out the games of a round robin's early leaver. These cards keep them.
        self.cards = self.sport.score(state, len(state.rounds)).cards
        self.numbers = columns.pairing_numbers(self.cards)
        self.rounds = min(max(state.rules.pairing.total_rounds(state) or 0, len(state.rounds)), MAX_ROUNDS)
        self.known_length = state.finished or state.rules.pairing.total_rounds(state) is not None
        self.rounds = len(state.rounds) if state.finished else self.rounds
        worths = (self.sport.points_for("win"), self.sport.points_for("draw"), self.sport.points_for("loss"))
        self.scheme = Scheme(*worths, int(self.sport.unplayed(Kind.BYE).points))
        self.field = state.roster()
        """Those who have a `001` line."""
        self.warnings: list[str] = []
        self.start = self._day("start_date", min)

    def headers(self) -> Iterator[str]:
        state, about = self.state, self.state.about
        texts = {
            "012": state.full_name,
            "022": about.get("place"),
            "032": about.get("federation"),
            "042": f"{self.start:%Y/%m/%d}",
            "052": f"{self._day('end_date', max):%Y/%m/%d}",
            "102": about.get("arbiter"),
            "112": about.get("deputy_arbiters"),
            "122": about.get("time_control"),
        }
        yield from (f"{kind} {self._text(text)}" for kind, text in sorted((texts | self.counts()).items()) if text)
        days = [day_of_round(state, number) for number in range(1, self.rounds + 1)]
        if any(days):
            yield f"{'132':89}{''.join(f'  {day:%y/%m/%d}' if day else ' ' * 10 for day in days)}".rstrip()
        if self.modern:
            yield from self._headers_of_2026()
            return
        if self.rounds > len(state.rounds):
            yield f"XXR {self.rounds}"
        yield from self.scheme_records()

    def counts(self) -> dict[str, str]:
        rated = sum(bool(each.shown_rating) for each in self.field)
        return {"062": str(len(self.field)), "072": str(rated), "092": f"Individual: {self.system()[0]}"}

    def scheme_records(self) -> Iterator[str]:
        if self.modern:
            yield columns.scheme(self.sport)
        elif self.scheme != Scheme():
            self.warnings.append("TRF16 has no record for other points than 1-½-0, so JaVaFo's XXS is used.")
            win, draw, loss, bye = (float(shown(points)) for points in self.scheme)
            games = f"WW={win} BW={win} WD={draw} BD={draw} WL={loss} BL={loss}"
            yield f"XXS {games} FW={win} FPB={win} HPB={draw} PAB={bye}"

    def _headers_of_2026(self) -> Iterator[str]:
        if self.known_length and self.rounds:
            yield f"142 {self.rounds}"
        chosen = getattr(self.state.rules.pairing, "first_colour", "lot")
        if colour := columns.first_colour(self.cards) or {"white": "W", "black": "B"}.get(chosen):
            yield f"152 {colour}"
        yield from self.scheme_records()
        yield f"182 roundbook {RELEASE}"
        yield f"192 {self.system()[1]}"
        if codes := fide_codes(self.state.rules):
            yield f"202 {','.join(codes)}"
        if time_control := coded(self.state.about):
            yield f"222 {time_control}"

    def system(self) -> tuple[str, str]:
        """In words for record 092, and as the code of record 192."""
        pairing = self.state.rules.pairing
        if isinstance(pairing, RoundRobin):
            codes = {1: "BERGER_ROUNDROBIN", 2: "FIDE_DOUBLEROUNDROBIN"}
            words = "Double Round Robin" if pairing.cycles == 2 else "Round Robin"
            return words, codes.get(pairing.cycles, "CUSTOM_ROUNDROBIN")
        if pairing.graph(2):
            return "Knockout", "CUSTOM_KNOCKOUT"
        if isinstance(pairing, Dutch):
            return "Swiss-System (Dutch)", "FIDE_DUTCH_BAKU" if pairing.acceleration == "baku" else "FIDE_DUTCH"
        return f"Swiss-System ({pairing.title})", "CUSTOM_SWISS"

    def players(self) -> Iterator[str]:
        ranks = {place.entrant: place.rank or line for line, place in enumerate(self.ranking.places, 1)}
        for number, place in self.numbers.items():
            card, entrant = self.cards[number], self.state.entrants[number]
            letters = [self._letter(entry) for entry in card.entries]
            cells = [
                columns.cell(entry, self.numbers, letter) for entry, letter in zip(card.entries, letters, strict=True)
            ]
            # A bye given in advance stands in its round's columns, unless record 240 of TRF-2026 can hold it.
            ahead = {n: code for n, code in self._byes_ahead(entrant).items() if code == "U" or not self.modern}
            later = [ahead.get(n, "") for n in range(len(cells) + 1, max(ahead, default=0) + 1)]
            letters, cells = letters + later, cells + [f"  0000 - {each}" if each else " " * 10 for each in later]
            score = sum(map(self.scheme.worth, letters)) + sum(each.points for each in card.adjustments if self.modern)
            exact = [score, *(each.points for each in card.adjustments if self.modern)]
            if any(hundredths(columns.points(value)) != value for value in exact):
                self.warnings.append(
                    f"The points of {entrant.person.name} do not fit in four columns, and are rounded."
                )
            yield columns.player(place, self._particulars(entrant), score, ranks[number], cells)

    def _letter(self, entry: Entry) -> str:
        result = self.state.matches[entry.match].result if entry.match else None
        letter = columns.letter(entry)
        return UNRATED_CODES[letter] if result and result.endswith(UNRATED) else letter

    def _byes_ahead(self, entrant: Entrant) -> dict[int, str]:
        """The code of each bye to come, by round. In a Swiss, a withdrawn player has a zero-point bye in them all."""
        coming = range(len(self.state.rounds) + 1, (self.rounds if self.known_length else MAX_ROUNDS) + 1)
        if entrant.withdrawn and self.state.rules.pairing.needs_results and not self.state.finished:
            return dict.fromkeys(coming if self.known_length else coming[:1], "Z")
        return {bye.round: BYE_CODES[bye.worth] for bye in entrant.byes if bye.round in coming}

    def _particulars(self, entrant: Entrant) -> str:
        person, rating = entrant.person, round(entrant.shown_rating or 0)
        name = self._text(person.name)
        if len(name) > NAME_WIDTH:
            self.warnings.append(f"The name {person.name} is cut to {NAME_WIDTH} characters.")
        title = self._fitting(person.title.upper(), len(person.title) <= 3, "title", entrant)
        rated = self._fitting(str(rating or ""), 0 <= rating <= 9999, "rating", entrant)
        federation = self._fitting(person.federation.upper(), len(person.federation) <= 3, "federation", entrant)
        fide_id = self._fitting(
            person.member_id, person.member_id.isdigit() and len(person.member_id) <= 11, "FIDE id", entrant
        )
        born = person.born.replace("-", "/") if len(person.born) != 4 else f"{person.born}/00/00"
        return f"{person.sex:1}{title:>3.3} {name:33.33} {rated:>4} {federation:3.3} {fide_id:>11} {born:10}"

    def _fitting(self, text: str, fits: bool, what: str, entrant: Entrant) -> str:
        if text and not (fits and text.isascii()):
            self.warnings.append(f"The {what} “{text}” of {entrant.person.name} is none that a TRF can hold.")
            return ""
        return text

    def _text(self, text: str) -> str:
        if not self.ascii_only:
            return unicodedata.normalize("NFC", text)
        letters = unicodedata.normalize("NFKD", text.translate(PLAIN_LETTERS))
        plain = "".join(each for each in letters if not unicodedata.combining(each))
        if not plain.isascii():
            self.warnings.append(f"{text} cannot be written in ASCII. Give it in Latin letters.")
        return plain.encode("ascii", "replace").decode()

    def _day(self, key: str, pick: Callable[[list[date]], date]) -> date:
        """A day from the tournament's details, or else the first or last of its rounds and fixtures."""
        state = self.state
        days = dates.readings(state.about.get(key, ""))
        planned = [day_of_round(state, number) for number in range(1, self.rounds + 1)]
        planned += [day_of_match(state, match) for match in state.matches.values() if match.starts]
        if not days and any(planned):
            return pick(list(filter(None, planned)))
        if not days:
            self.warnings.append(f"The tournament has no {key}, so the day of its latest event is given.")
        if days[1:]:
            self.warnings.append(f"The {key} was read as {days[0]}, but could be {days[1]}. Write it as YYYY-MM-DD.")
        return days[0] if days else self.state.local(self.state.time).date()

    def pairing_records(self) -> Iterator[str]:
        if not self.modern:
            return
        state, numbers = self.state, self.numbers
        byes: dict[tuple[int, str], list[int]] = {}
        for number, place in numbers.items():
            for bye in self._byes_ahead(state.entrants[number]).items():
                byes.setdefault(bye, []).append(place)
        for (coming, code), places in sorted(byes.items()):
            if code != "U":
                yield f"240 {code} {coming:03d}" + "".join(f" {place:04d}" for place in places)
        if isinstance(state.rules.pairing, FideSwiss):
            entrants = {each.number: each for each in state.roster()}
            yield from map(self.with_points, state.rules.pairing.acceleration_records(state.rules, entrants, numbers))
        last = self.rounds if self.known_length else MAX_ROUNDS
        if len(state.rounds) < last:
            yield from columns.forbidden(state.apart, numbers, (len(state.rounds) + 1, last))
        yield from map(self.with_points, columns.adjustments(self.cards, numbers))

    def with_points(self, record: str) -> str:
        return record

    def notes(self) -> Notes:
        """What a reader needs even to find the rounds. `noting.py` adds what it would then get wrong."""
        return Notes()

    def left_out(self) -> Iterator[str]:
        """What the tournament holds and other programs will not find in this version of the file."""
        state, cards = self.state, self.ranking.field.cards
        if put_off := [match.id for match in state.open_matches() if match.status != "pending"]:
            yield f"Postponed and adjourned games have no result, and score nothing elsewhere: {listed(put_off)}."
        if state.rules.pairing.graph(2):
            yield "A TRF holds a knockout's games and places, but not its draw. To move the event, use the archive."
        if state.orders:
            yield "Lots and play-offs are in the ranks only: another program that ranks the file will not know them."
        own = [each for each in state.rules.criteria if each.key in state.rules.general.tiebreaks and each.column]
        if unnamed := [str(each.title) for each in own if not (self.modern and isinstance(each, Fide))]:
            yield f"The ranks follow tie-breaks that this file cannot name to other programs: {listed(unnamed)}."
        if edition_on(self.start) != edition_of(state.rules):
            yield f"The ranks follow FIDE's rules of {edition_of(state.rules)}, but the start date implies others."
        if struck := [number for number, card in cards.items() if card.struck_out]:
            yield f"The games of {state.names_of(struck)} are in the points column, though not in the standings."
        pairing = state.rules.pairing
        accelerated = isinstance(pairing, FideSwiss) and (pairing.acceleration != "none" or pairing.virtual_points)
        if not self.modern and (state.adjustments or state.apart or accelerated):
            yield "TRF16 has no record for penalties, bonuses, acceleration or forbidden pairs. TRF-2026 has."
