"""Refuses a prize that nobody could win or be paid."""

from collections.abc import Collection

from roundbook.domain.model.numbers import hundredths
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.words import nearest


def check_prizes(rules: Rules, by_hand: Collection[str] = (), before: Rules | None = None) -> None:
    """A prize's category is one of the rules', one given `by_hand` to an entrant, a division, a flight or a table.

    A prize that had lost its category `before` this change of rules does not hold the change up.
    """
    known, known_before = _categories(rules, by_hand), _categories(before or rules, by_hand)
    lost = {each for each in before.general.prizes if each.category not in known_before} if before else set()
    for prize in rules.general.prizes:
        if not (before and prize in before.general.prizes):
            hundredths(prize.amount, "rules.prizes")
        if prize.category is not None and prize.category not in known and prize not in lost:
            detail = f'The prize "{prize.title}" is for "{prize.category}", and there is no such category.'
            hint = nearest(prize.category, known) or " Add it to the categories, or change the prize."
            raise Refused("unknown_category", detail + hint, "rules.prizes")


def _categories(rules: Rules, by_hand: Collection[str]) -> set[str]:
    listed = (each.name for each in rules.general.categories)
    return {*listed, *by_hand, *rules.pairing.prize_groups, *rules.sport.prize_tables}
