"""Who has White (article 5.2)."""

from roundbook.domain.sports.chess.dutch_system.players import Player


def higher_has_white(higher: Player, lower: Player, by_number: str) -> bool:
    """`by_number` is the colour that the higher-ranked player's number gives, if nothing else decides."""
    if higher.wants != lower.wants:
        return higher.wants == "W" or lower.wants == "B"
    if higher.claim != lower.claim:
        return (higher.claim > lower.claim) == (higher.wants == "W")
    if higher.lead != lower.lead:
        return higher.lead < lower.lead
    for mine, theirs in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if mine != theirs:
            return mine == "B"
    return (higher.wants or by_number) == "W"
