"""What the officials of a simulated tournament try next: the work of the moment, some of it twice, and mischief."""

from roundbook.domain.catalog import PRESETS
from roundbook.domain.commands.knockout import level_matches
from tests.support import whole_day
from tests.support.chance import SHORT, any_correction, any_mishap, field_of, results_due
from tests.support.writing import command

ROUNDS = 3


def as_commands(requests):
    return [[command(each["type"], **each) for each in request] for request in requests]


class DayPlanner:
    """A day of several sections. Any recent request may be undone, and the day must then find its way on."""

    preset = whole_day.PRESET

    def __init__(self, chance):
        self.chance = chance

    def rules(self):
        return whole_day.RULES

    def next_requests(self, whole):
        requests = whole_day.work_due(whole)
        if whole.first.rounds and not any(each.finished for each in whole.sections.values()):
            undo = {"type": "undo", "position": whole.position - self.chance.randrange(6)}
            requests += self.chance.sample(requests, len(requests) // 4)
            erase = {"type": "erase", "section": "teams", "entrant": "pawns", "member": "pawns a"}
            requests += self.chance.sample([*whole_day.interruptions(whole), [undo], [erase]], 4)
        self.chance.shuffle(requests)
        return as_commands(requests)


class Planner:
    def __init__(self, preset, chance):
        self.preset, self.chance, self.closing = preset, chance, False

    def rules(self):
        rules = PRESETS[self.preset].rules
        return {} if rules["pairing"] == "practice" else SHORT.get(rules["sport"], {})

    def next_requests(self, whole):
        """Batches of commands, to be sent all at once. Many will be refused, since they race each other."""
        state = whole.first
        requests = self.work(state)
        if state.entrants:
            requests += self.chance.sample(requests, len(requests) // 4)
        if state.rounds and not self.closing:
            requests += [self.mischief(state) for _ in range(self.chance.randint(0, 3))]
        self.chance.shuffle(requests)
        return as_commands(requests)

    def work(self, state):
        if not state.entrants:
            field = field_of(self.preset, self.chance).state.roster()
            return [[{"type": "enter", "name": each.person.name}] for each in field]
        if state.rounds and state.rounds[-1].in_break:
            return [[{"type": "continue_round"}]]
        if state.rounds and (due := results_due(state, self.chance)):
            return [[each] for each in due]
        if put_off := state.open_matches():
            return [[{"type": "record_result", "match": match.id, "result": "+-"}] for match in put_off]
        if level := level_matches(state):
            winners = {match.id: state.id_of(self.chance.choice(match.sides)) for match in level}
            return [[{"type": "declare_winner", "match": key, "entrant": each}] for key, each in winners.items()]
        self.closing |= len(state.rounds) >= min(ROUNDS, state.rules.pairing.total_rounds(state) or ROUNDS)
        if self.closing:
            return [[{"type": "publish_standings"}], [{"type": "finish"}]]
        self.closing = self.chance.random() < 0.1  # after some mishaps there is no legal round
        return [[{"type": "pair_round", "allow_rematch": True}, {"type": "publish_round"}]]

    def mischief(self, state):
        pick = self.chance.choice
        mishap = any_mishap(state, self.chance)
        return pick(
            [
                [mishap],
                [mishap, any_mishap(state, self.chance)],
                [any_correction(state, self.chance) or mishap],
                [{"type": "void_result", "match": pick(state.rounds[-1].matches), "reason": "Wrong table"}],
                [{"type": "announce", "text": "Quiet, please"}],
                [{"type": pick(["start_clock", "pause_clock", "resume_clock"])}],
                [{"type": "erase", "entrant": pick(state.roster()).person.id}],
            ]
        )
