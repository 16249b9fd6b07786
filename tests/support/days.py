"""Days on shared courts, played through the domain alone."""

from contextlib import suppress
from datetime import datetime
from random import Random

from roundbook.domain.engine import replay
from roundbook.domain.model.courts import MINUTE, courts_of
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.refusal import Refused
from roundbook.domain.scheduling.tasks import cast_of
from roundbook.projections.schedule import schedule
from tests.support.playing import Play

WIN = "21-10 21-10"


class Day(Play):
    """It begins at 08:00 in UTC. Commands take no time, and people of one name share a member id."""

    def __init__(self, preset="badminton-knockout", **courts):
        self.sent = []
        super().__init__(preset)
        self.at("08:00")
        self._courts, self._ids = courts, {}

    def send(self, commands, **who):
        self.now -= 1000
        outcome = super().send(commands, **who)
        self.sent += [commands] if commands else []
        return outcome

    def at(self, clock):
        self.now = int(datetime.fromisoformat(f"2027-01-15T{clock}Z").timestamp() * 1000)
        return self

    def draw(self, section, preset, entries, publish=True, source=None, **rules):
        """An entry is a name, or the names of a pair. The first draw must be `main`."""
        if section == "main":
            now, courts = self.now, self._courts
            Play.__init__(self, preset, **rules)
            self.now = now
            if courts:
                self.do("set_courts", **courts)
        else:
            self.do(
                "add_section",
                section=section,
                name=section,
                preset=preset,
                rules=rules,
                **({"from": source} if source else {}),
            )
        self.send([{"type": "enter", "section": section, **self._entry(each)} for each in entries])
        if publish:
            self.publish(section)

    def _entry(self, names):
        if isinstance(names, str):
            return {"entrant": names, "name": names, "member_id": self._id(names)}
        members = [{"name": name, "member_id": self._id(name)} for name in names]
        return {"entrant": "-".join(names), "name": " / ".join(names), "members": members}

    def _id(self, name):
        return self._ids.setdefault(name, str(len(self._ids) + 1))

    def publish(self, section):
        """Publish every round that can be paired now."""
        while True:
            try:
                self.send([{"type": kind, "section": section} for kind in ("pair_round", "publish_round")])
            except Refused:
                return

    def schedule(self):
        whole = self.history.tournament
        return schedule(whole.position, list(whole.sections.values()), cast_of(whole), self.now)[0]

    def on_court(self):
        return {row.table: row.id for row in self.schedule().playing}

    def queue(self):
        return [row.id for row in self.schedule().waiting]

    def row(self, key):
        return next(row for row in self.schedule().waiting if row.id == key)

    def pending(self):
        """Each match that has no result, with its section and its players' names, read without the queue."""
        for state in self.history.tournament.sections.values():
            for match in state.open_matches():
                if match.status == "pending":
                    yield state, match, names_in(state, match)

    def check(self):
        """No court and no person is taken twice, and a replay gives the same tournament."""
        on_court = [(match.table, names) for _, match, names in self.pending() if match.table]
        taken = [each for table, names in on_court for each in (table, *names)]
        assert len(taken) == len(set(taken))
        assert replay(self.history.recorded).sections == self.history.tournament.sections


def names_in(state, match):
    return [name for side in match.sides for name in state.name_of(side).split(" / ")]


def saturday(seed, people, courts, singles, doubles, rest=20, minutes=20):
    """Each of `singles` is a field in groups of four, with finals. Each of `doubles` is a knockout of so many pairs.

    Everyone plays doubles before anyone plays them twice, so most people are in one to three draws.
    """
    chance, names = Random(seed), [f"P{n}" for n in range(people)]
    day = Day(courts=[str(n + 1) for n in range(courts)], rest_minutes=rest, match_minutes=minutes)
    pool = chance.sample(names, people)
    for n, size in enumerate(singles):
        key = f"singles{n}" if n else "main"
        day.draw(key, "badminton-groups", [pool.pop() for _ in range(size)], groups=size // 4)
        day.draw(f"finals{n}", "badminton-knockout", [], publish=False, source={"section": key, "top": 2})
    entered = dict.fromkeys(names, 0)
    for n, pairs in enumerate(doubles):
        own = sorted(chance.sample(names, people), key=entered.get)[: 2 * pairs]
        entered |= {name: entered[name] + 1 for name in own}
        day.draw(f"doubles{n}", "badminton-knockout", list(zip(own[::2], own[1::2], strict=True)))
    return day


class Referee:
    """Plays a day to its end. What is ready is worked out here from the matches alone, as a check on the queue."""

    def __init__(self, day, seed, pace=1.0):
        self.day, self.seed, self.pace, self.start = day, seed, pace, day.now
        self.courts = courts_of(day.history.tournament)
        self.rest = self.courts.rest_minutes * MINUTE

    def length(self, section, match):
        """The same whenever the match is played. Two in three are within a quarter of the usual length."""
        factor = Random(f"{self.seed} {section} {match}").lognormvariate(-0.03, 0.25)
        return round(self.courts.match_minutes * MINUTE * self.pace * factor)

    def rested(self):
        until = {}
        for state in self.day.history.tournament.sections.values():
            for match in state.matches.values():
                if match.status == "finished" and match.result not in FORFEITS and match.times:
                    for name in names_in(state, match):
                        until[name] = max(until.get(name, 0), match.times.ended + self.rest)
        return until

    def free_courts(self):
        taken = {match.table for _, match, _ in self.day.pending()}
        return [
            n for n, c in enumerate(courts_of(self.day.history.tournament).courts, 1) if not c.closed and n not in taken
        ]

    def ready(self):
        pending, now = list(self.day.pending()), self.day.now
        busy = {name for _, match, names in pending if match.table for name in names}
        busy |= {name for name, until in self.rested().items() if until > now}
        return [
            (state, match, names)
            for state, match, names in pending
            if not match.table and busy.isdisjoint(names) and not any(state.entrants[s].withdrawn for s in match.sides)
        ]

    def call(self):
        self.day.do("call_matches")

    def call_by_round(self):
        """Round 1 of every draw, then round 2 and so on. No court is left idle to wait for a round."""

        def turn(each):
            state, match, _ = each
            source = state.led_from and self.day.history.tournament.sections[state.led_from.source.section]
            return match.round + (len(source.rounds) if source else 0)

        free, called = self.free_courts(), set()
        for state, match, names in sorted(self.ready(), key=turn) if free else ():
            if free and called.isdisjoint(names):
                called.update(names)
                self.day.do("move_match", section=state.id, match=match.id, table=free.pop(0))

    def move_on(self):
        """Give the walkovers that are due, and begin whatever round or stage can begin."""
        day = self.day
        for state, match, _ in list(day.pending()):
            if not match.table and (gone := [state.id_of(s) for s in match.sides if state.entrants[s].withdrawn]):
                day.do("record_forfeit", section=state.id, match=match.id, absent=gone)
        sections = day.history.tournament.sections
        for key, state in sections.items():
            if state.led_from and not state.rounds and not sections[state.led_from.source.section].open_matches():
                with suppress(Refused):
                    day.do("draw_lots", section=state.led_from.source.section)
                day.do("qualify", section=key, force=True)
                day.publish(key)
            elif state.rules.pairing.needs_results and not state.open_matches():
                day.publish(key)

    def play(self, call=None, between=lambda: None):
        """Returns how long the day took."""
        day = self.day
        for _ in range(10_000):
            between()
            self.move_on()
            (call or self.call)()
            if not (pending := list(day.pending())):
                return day.now - self.start
            ends = [(m.times.called + self.length(s.id, m.id), s.id, m) for s, m, _ in pending if m.table]
            rests = [until for until in self.rested().values() if until > day.now] if self.free_courts() else []
            day.now = max(day.now, min([*(end for end, _, _ in ends), *rests], default=day.now + MINUTE))
            for end, section, match in ends:
                if end <= day.now:
                    day.do("record_result", section=section, match=match.id, result=self.result(section, match))
        raise AssertionError("The day does not end.")

    def result(self, section, match):
        chance = Random(f"{self.seed} {section} {match.id} result")
        games = [(21, chance.randrange(20)) for _ in range(2)]
        step = 1 if (match.sides[0] < match.sides[1]) == (chance.random() < 0.75) else -1
        return " ".join("-".join(map(str, game[::step])) for game in games)
