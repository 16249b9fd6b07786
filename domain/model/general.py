"""The settings that every sport has."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.people import Details
from roundbook.domain.model.values import Label, Name, Rating, RoundNumber, TableNumber, Year

PublicField = Literal["title", "rating", "club", "federation", "sex", "member_id"]
EVERY_CATEGORY = "*"
PUBLIC_SETTINGS = ("public_fields", "public_categories", "public_about")
"""The settings that say what the public sees."""


class Category(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table within the table. With no condition, it holds only those who are put in it by hand."""

    name: Name
    sex: Literal["m", "w"] | None = None
    born_from: Year | None = None
    born_until: Year | None = None
    min_rating: Rating | None = None
    max_rating: Rating | None = None
    max_player_rating: Rating | None = None
    """Makes it a stratum: it takes a pair or a team whose strongest player is rated at most this."""
    unrated: bool = False
    """Takes those with no rating, or a rating of 0: beside its rating band, or only them if it has none."""

    def admits(self, person: Details, rating: float | None, unrated_in_bands: bool) -> bool:
        year = int(person.born[:4]) if person.born else None
        tests = [
            None if self.sex is None else person.sex == self.sex,
            None if self.born_from is None else year is not None and year >= self.born_from,
            None if self.born_until is None else year is not None and year <= self.born_until,
            self._admits_rating(rating, unrated_in_bands)
            if self.max_player_rating is None
            else self._admits_players(person, rating),
        ]
        return True in tests and False not in tests

    def _admits_players(self, person: Details, rating: float | None) -> bool:
        """A player with no rating could be anyone, and so counts as weak only with `unrated`."""
        ratings = [each.rating for each in person.members]
        if all(each is None for each in ratings):
            ratings = [rating]
        weak = all(self.unrated if each is None else each <= (self.max_player_rating or 0) for each in ratings)
        return weak and (self.min_rating is self.max_rating is None or bool(self._admits_rating(rating, False)))

    def _admits_rating(self, rating: float | None, unrated_in_bands: bool) -> bool | None:
        """The answer is `None` if this category has no condition on ratings."""
        lowest, highest = self.min_rating, self.max_rating
        if lowest is None and highest is None:
            return not rating if self.unrated else None
        if not rating and (self.unrated or not unrated_in_bands):
            return self.unrated
        if rating is None:
            return lowest is None
        return (lowest is None or rating >= lowest) and (highest is None or rating <= highest)

    def tells(self) -> set[str]:
        """The fields that being in it gives away."""
        conditions = {
            "sex": (self.sex,),
            "born": (self.born_from, self.born_until),
            "rating": (self.min_rating, self.max_rating, self.max_player_rating),
        }
        return {field for field, limits in conditions.items() if any(each is not None for each in limits)}


class Prize(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Name
    category: Name | None = None
    amount: Annotated[float, Meta(ge=0, le=1e9)] = 0


class General(Struct, frozen=True, kw_only=True):
    rounds: Annotated[
        RoundNumber | None,
        Meta(
            title="Rounds",
            description="If you leave it empty, an all-play-all or a movement runs to its end, a FIDE Swiss chooses "
            "a number for its field, and any other Swiss runs until you finish it.",
        ),
    ] = None
    round_times: Annotated[
        tuple[Label, ...],
        Meta(
            title="When the rounds begin",
            description="In order, such as 2027-03-14 10:00. The day alone will do, and - skips a round.",
            max_length=999,
        ),
    ] = ()
    losses: Annotated[
        RoundNumber | None, Meta(title="Out after this many losses", description="Leave empty for no elimination.")
    ] = None
    knockout_byes: Annotated[
        Literal["early", "odd_rounds"],
        Meta(
            title="Byes when one loss puts you out",
            description="All at once, so that 2, 4, 8 or 16 go on; or one in each round that has an odd field.",
            extra={"unrecorded": "odd_rounds"},
        ),
    ] = "early"
    tiebreaks: Annotated[
        tuple[Name, ...], Meta(title="Tie-breaks", description="Applied in order, after the score.", max_length=20)
    ] = ()
    buchholz_cut: Annotated[int, Meta(title="Worst opponents left out of Buchholz", ge=0, le=10)] = 0
    buchholz_bye: Annotated[
        Literal["zero", "own"], Meta(title="A bye adds to Buchholz", description="Nothing, or the entrant's own score.")
    ] = "zero"
    buchholz_no_show: Annotated[
        Literal["zero", "opponent"],
        Meta(title="Not turning up adds to Buchholz", description="Nothing, or the opponent's score."),
    ] = "zero"
    categories: Annotated[
        tuple[Category, ...],
        Meta(title="Categories", description="Juniors, women, rating bands: filters on the ranking.", max_length=100),
    ] = ()
    prizes: Annotated[
        tuple[Prize, ...],
        Meta(title="Prizes", description="From the first prize down. Nobody wins two.", max_length=500),
    ] = ()
    prize_ties: Annotated[
        Literal["split", "shared", "hort"],
        Meta(title="Prizes on equal scores", description="Split by the tie-breaks, shared equally, or half each way."),
    ] = "split"
    hort_minimum: Annotated[
        float,
        Meta(
            title="Least prize under the Hort system", description="The last of a tie drop out below it.", ge=0, le=1e9
        ),
    ] = 0
    prize_order: Annotated[
        Literal["value", "listed"],
        Meta(
            title="Who gets which prize",
            description="In the order of the list, someone can get less than a prize that goes to a lower place.",
            extra={"unrecorded": "listed"},
        ),
    ] = "value"
    prizes_for_withdrawn: Annotated[
        bool, Meta(title="Those who have withdrawn can win prizes", extra={"unrecorded": True})
    ] = False
    unrated_in_bands: Annotated[
        bool, Meta(title="The unrated count as below every rating", extra={"unrecorded": True})
    ] = False
    check_in: Annotated[bool, Meta(title="Pair only those who have checked in")] = False
    confirmation: Annotated[
        Literal["none", "opponent", "director"], Meta(title="Who confirms a result that a scorer sends")
    ] = "none"
    line_ups: Annotated[
        Literal["by_director", "when_both_are_in"],
        Meta(title="Teams' line-ups are published", description="A match's first result publishes them in any case."),
    ] = "by_director"
    courts: Annotated[
        tuple[Name, ...],
        Meta(title="Named courts or tables", description="Matches beyond the last one wait.", max_length=1000),
    ] = ()
    assign_tables: Annotated[bool, Meta(title="Give out tables when pairing")] = True
    first_table: Annotated[
        TableNumber,
        Meta(title="Number of the first table", description="In a shared hall, one more than the section before ends."),
    ] = 1
    shared_clock: Annotated[
        bool, Meta(title="Share the clock", description="With every other section that has this set.")
    ] = False
    segment_seconds: Annotated[
        Annotated[int, Meta(ge=1, le=604_800)] | None, Meta(title="Time for a round or half-round, in seconds")
    ] = None
    warning_seconds: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=604_800)], ...],
        Meta(title="Warn when this many seconds are left", max_length=10),
    ] = (300, 60)
    public_fields: Annotated[tuple[PublicField, ...], Meta(title="Shown to the public beside a name", max_length=6)] = (
        "title",
        "rating",
        "club",
        "federation",
    )
    public_categories: Annotated[
        tuple[Name, ...],
        Meta(
            title="Categories shown to the public",
            description="A category can tell someone's age or sex. Name those that may be shown, or * for all. "
            "One that follows from public fields alone, as a rating band does, is always shown.",
            max_length=100,
            extra={"unrecorded": [EVERY_CATEGORY]},
        ),
    ] = ()
    public_about: Annotated[
        tuple[Name, ...], Meta(title="Details of the tournament shown to the public", max_length=30)
    ] = ("place", "federation", "start_date", "end_date", "arbiter", "deputy_arbiters", "time_control", "club_name")
    currency: Annotated[Label, Meta(title="Currency of the prizes")] = ""

    @property
    def tables_before(self) -> int:
        """What to add to a table's place in its section, counted from 1, to get its number in the hall."""
        return self.first_table - 1

    def court(self, table: int | None) -> str | None:
        """The name that a table has been given, if any."""
        return self.courts[table - 1] if table is not None and table <= len(self.courts) else None

    def shows_category(self, name: str) -> bool:
        """Whether the public may know who is in a category. One that is filled by hand could tell anything."""
        if name in self.public_categories or EVERY_CATEGORY in self.public_categories:
            return True
        told = next((each.tells() for each in self.categories if each.name == name), None)
        return bool(told and told.issubset(self.public_fields))

    def categories_of(self, person: Details, rating: float | None) -> tuple[str, ...]:
        return tuple(
            category.name for category in self.categories if category.admits(person, rating, self.unrated_in_bands)
        )
