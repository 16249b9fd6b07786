"""What is still to come in a bracket: who may fill an empty side, and where an entrant plays next."""

from roundbook.domain.model.bracket import BYE, Drawn, Node, Resolver, Slot
from roundbook.domain.model.phrases import Phrase, phrase

_OF_TWO = {
    "winner": phrase("bracket.awaits.winner_of_two", "the winner of {0:name} v {1:name}"),
    "loser": phrase("bracket.awaits.loser_of_two", "the loser of {0:name} v {1:name}"),
}
_OF_MATCH = {
    "winner": phrase("bracket.awaits.winner", "the winner of match {0}"),
    "loser": phrase("bracket.awaits.loser", "the loser of match {0}"),
}
_IF_BEATEN = phrase("bracket.awaits.if_beaten", "{0:name}, if beaten in match {1}")


def source_of(known: Resolver, node: Node, at: int) -> Slot:
    """The slot that an empty side really waits for, looking through the matches that a bye makes needless."""
    slot = node.slots[at]
    while slot.kind == "winner" and BYE in (sides := known.sides(source := known.graph.nodes[slot.index])):
        slot = source.slots[sides[0] == BYE]
    return slot


def awaited(known: Resolver, drawn: Drawn, node: Node, at: int) -> Phrase:
    """Who will fill an empty side, such as `the winner of Berg v Cho`."""
    slot = source_of(known, node, at)
    source = known.graph.nodes[slot.index]
    first, second = known.sides(source)
    if slot.kind == "first_loss" and BYE in (first, second):
        return _IF_BEATEN(first or second or BYE, drawn.match_id(known.graph.winner_to[source.index]))
    kind = "winner" if slot.kind == "winner" else "loser"
    return _OF_TWO[kind](first, second) if first and second else _OF_MATCH[kind](drawn.match_id(source))


def waiting_at(known: Resolver) -> dict[int, tuple[Node, int]]:
    """For each entrant who has come through and waits for an opponent, the node and the empty side."""
    found = {}
    for node in known.graph.nodes:
        first, second = known.sides(node)
        if None in (first, second) and (entrant := first or second):
            found[entrant] = node, int(second is None)
    return found
