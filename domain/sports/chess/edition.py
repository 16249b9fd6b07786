"""Which edition of FIDE's tie-break rules a tournament ranks by."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.rules import Rules


class FideSettings(Struct, frozen=True):
    edition: Annotated[
        Literal[2024, 2026], Meta(title="Edition of FIDE's tie-break rules", description="For FIDE tie-breaks only.")
    ] = 2026


def edition_of(rules: Rules) -> int:
    return next((each for each in rules.extra if isinstance(each, FideSettings)), FideSettings()).edition
