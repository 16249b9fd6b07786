"""Stages of a bracket that are played in a format of their own, such as best of five from the semi-finals."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from roundbook.domain.model.bracket import Flight, Graph, Node
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules


class StageFormat(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[
        dict[str, Any], Meta(title="Format", description="The settings that differ, such as `best_of`.", min_length=1)
    ]
    flight: Annotated[Flight, Meta(title="Flight", description="The main draw includes a grand final.")] = "main"
    last: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | None,
        Meta(title="Last rounds", description="1 is the final, 2 from the semi-finals. Leave empty for all."),
    ] = None

    def covers(self, graph: Graph, node: Node) -> bool:
        if self.flight == "main" and node.flight in ("final", "second_final"):
            return True
        if node.flight != self.flight:
            return False
        to_come = graph.stages[node.flight] - node.stage + (node.flight == "main" and "final" in graph.stages)
        return self.last is None or to_come < self.last


def format_at(formats: Sequence[StageFormat], graph: Graph, node: Node) -> dict[str, Any]:
    """Where several cover a node, the one for the fewest rounds has the last word."""
    own = sorted((each for each in formats if each.covers(graph, node)), key=lambda each: -(each.last or 99))
    return {setting: value for each in own for setting, value in each.format.items()}


def check_formats(formats: Sequence[StageFormat], rules: Rules) -> None:
    """Each must give a sport that could be played, by itself and on top of the wider ones of its flight."""
    allowed, so_far = rules.sport.format(), dict[str, dict[str, Any]]()
    for each in sorted(formats, key=lambda each: -(each.last or 99)):
        if unknown := next((setting for setting in each.format if setting not in allowed), None):
            choice = f"Choose from {', '.join(allowed)}." if allowed else "Clear `stage_formats`."
            detail = f"`{unknown}` is not part of the format of a {rules.sport.name} match. {choice}"
            raise Refused("bad_rule", detail, "rules.stage_formats")
        so_far[each.flight] = so_far.get(each.flight, {}) | each.format
        try:
            rules.book.revise(rules.document | {"stage_formats": []}, so_far[each.flight])
        except Refused as refusal:
            raise Refused(refusal.code, f"In a stage's format: {refusal.detail}", "rules.stage_formats") from None
