"""A command of any kind, filled in by chance with names that the tournament knows. The rules refuse most of them."""

import functools

from msgspec import inspect

from roundbook.domain.catalog import COMMANDS, PRESETS, name_of
from tests.support.chance import GAMES, LINES, results_due

RULES = [
    *({"rounds": rounds} for rounds in (1, 3, 9)),
    *({"pairing": name} for name in ("monrad", "round_robin", "knockout", "dutch", "swiss", "howell", "mitchell")),
    *({"boards": boards} for boards in (1, 2, 4)),
    *({"groups": 2}, {"losses": 1}, {"losses": 2}, {"third_place": True}, {"consolation": "first_round"}),
    *({"confirmation": "director"}, {"assign_tables": False}, {"tiebreaks": []}, {"public_fields": []}),
    *({"tie": "corbillon"}, {"odd_field": "triple"}, {"halves": True}, {"mini_match": "world_cup_2025"}),
    {"categories": [{"name": "Juniors", "born_from": 2008}]},
]
RESULTS = (*GAMES, *LINES, "+-", "-+", "--", "21-10 21-10", "5-11 5-11 5-11", "21-10 3-1 ret", "12-5", "2-1", "7-3")
TIMES = ("09:00", "23:59", "2027-01-15 09:30", "2027-01-15T08:05")
FIXED = {
    "rules": RULES,
    "preset": list(PRESETS),
    "result": RESULTS,
    "time_zone": ["Europe/Oslo", "UTC"],
    "language": ["en", "de"],
    "born": ["2011", "1960-02-03"],
    "hours": [["09:00", "18:00"]],
    "courts": [["1", "2"], ["A"], 3],
    "deal": ["N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"],
    **dict.fromkeys(("starts", "at", "not_before", "until"), TIMES),
}
ENTRANTS = {"entrant", "entrants", "sides", "absent", "order", "instead_of", "matches", "groups", "home", "ns", "ew"}
type_info = functools.cache(inspect.type_info)


def any_command(whole, chance, likelier=COMMANDS):
    """As JSON would give it. One in ten is a result that is due, or starts a round, so that play goes on."""
    state = chance.choice(list(whole.sections.values()))
    if chance.random() < 0.1:
        in_rubbers = state.rules.sport.parts and state.rules.sport.parts.own_courts
        due = results_due(state, chance) if state.rounds and not in_rubbers else []
        step = "publish_round" if state.draft else chance.choice(["pair_round", "pair_round", "continue_round"])
        return (chance.choice(due) if due else {"type": step}) | {"section": state.id}
    kind = chance.choice(chance.choice([COMMANDS, likelier]))
    fields = _Filler(whole, state, chance).value("", type_info(kind))
    section = f"new-{whole.position}" if name_of(kind) == "add_section" else state.id
    return fields | {"type": name_of(kind), "section": section}


class _Filler:
    def __init__(self, whole, state, chance):
        self.chance = chance
        matches = [each for played in state.rounds for each in state.matches_of(played)]
        match = chance.choice(chance.choice([state.open_matches(), matches]) or matches or [None])
        sides = [state.id_of(side) for side in match.sides] if match else []
        sitting = chance.choice(match.sittings) if match and match.sittings else None
        players = [each.name for entrant in state.roster() for each in entrant.squad.players]
        self.texts = {
            **dict.fromkeys(ENTRANTS, (chance.random() < 0.7 and sides) or sorted(state.ids)),
            **dict.fromkeys(("section", "to", "from", "from_section", "sections", "kept_for"), tuple(whole.sections)),
            **dict.fromkeys(("before", "follows"), tuple(f"{state.id}:{each.id}" for each in matches)),
            **dict.fromkeys(("member", "players"), players),
            "match": [match.id] if match else [],
            "result": [example := state.rules.sport.example, state.rules.sport.mirror(example)],
        }
        self.keys = [*"12ABX", *self.texts["entrant"], *map(str, whole.people)][:12]
        self.numbers = {
            **dict.fromkeys(("person", "people"), tuple(whole.people)),
            **dict.fromkeys(("board", "boards", "to"), sitting.boards if sitting else ()),
            "table": [sitting.table] if sitting else (),
            "position": range(max(1, whole.position - 8), whole.position + 1),
            "seconds": [60, 200],
        }

    def value(self, name, kind):
        chance = self.chance
        if name in FIXED and (name not in self.texts or chance.random() < 0.6):
            return chance.choice(FIXED[name])
        match kind:
            case inspect.Metadata():
                return self.value(name, kind.type)
            case inspect.UnionType():
                return self.value(name, chance.choice(kind.types))
            case inspect.StructType():
                given = [each for each in kind.fields if each.required or chance.random() < self._odds(each.name)]
                return {each.encode_name: self.value(each.encode_name, each.type) for each in given}
            case inspect.TupleType():
                return [self.value(name, each) for each in kind.item_types]
            case inspect.CollectionType():
                return [self.value(name, kind.item_type) for _ in range(chance.choice([1, 2, 2, 3]))]
            case inspect.DictType():
                return {chance.choice(self.keys): self.value(name, kind.value_type)}
            case inspect.LiteralType():
                return chance.choice(kind.values)
            case inspect.StrType():
                return chance.choice(self.texts.get(name) or ["Ada", "Ben", "Ada & Ben", "1", "Juniors"])
            case inspect.IntType() | inspect.FloatType():
                return chance.choice(self.numbers.get(name) or [1, 1, 2, 3, 4])
            case inspect.BoolType():
                return chance.random() < 0.5
        return None

    def _odds(self, name):
        return 0.7 if name in ("name", "entrant", "match", "table", "result", "reason") else 0.15
