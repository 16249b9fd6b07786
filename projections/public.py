"""The allow-list: what a reader who is no official may know. Whatever is not named here is withheld.

`visibility.py` applies it, and `tests/projections/test_public.py` fails on a field or an event that it leaves out.
Names are written in one text, with spaces between them.
"""

from functools import cache

from msgspec import Struct

from roundbook.domain.model.bracket import Drawn
from roundbook.domain.model.clock import Clock, Countdown
from roundbook.domain.model.courts import Booking, Court, Courts, DailyLimit, Times
from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.matches import Match, PartRecord, Round, SentLineUp
from roundbook.domain.model.people import Details, Entrant, Member, RequestedBye
from roundbook.domain.model.phrases import Phrase
from roundbook.domain.model.rulings import Adjustment, Announcement, Dispute, Order, PostedRow, Publication
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Player, Spell, Squad
from roundbook.domain.model.stages import Link, Qualifier, Source
from roundbook.domain.sports.bridge import play
from roundbook.domain.sports.bridge.scoring import outcomes


class Fields:
    """How the fields of one record are classified."""

    def __init__(self, public: str = "", *, filtered: str = "", private: str = "") -> None:
        self.public = frozenset(public.split())
        """Anyone may know these."""
        self.filtered = frozenset(filtered.split())
        """`visibility.py`, or the sport's `conceal`, decides how much of these is shown."""
        self.private = frozenset(private.split())
        """Only officials may know these. They have a default, which everyone else gets."""


RECORDS: dict[type[Struct], Fields] = {
    Section: Fields(
        "bracket dated memory "
        "groups led_from leads_to "
        "courts bookings "
        "id title last_number "
        "name preset rules time_zone private position time finished ids last_club last_seed rounds issued reported "
        "ahead clock orders announcements publications language hall_language",
        filtered="earlier line_ups about entrants matches records adjustments disputes unlisted_categories",
        private="draft apart clubs alongside",
    ),
    Entrant: Fields(
        "number seed opening_seed entered_at seeded_at first_round present withdrawn_after moved_to "
        "standing removed byes arrived",
        filtered="person squad rating rating_shown club categories qualifies unlisted_categories",
        private="table paid",
    ),
    Details: Fields("id name k", filtered="title club federation sex member_id members", private="born contact player"),
    Member: Fields("name k", filtered="member_id rating title federation sex", private="player born"),
    Squad: Fields("playing former", filtered="players"),
    Player: Fields(
        "name k person pinned seated erased", filtered="member_id rating title federation sex", private="player_id born"
    ),
    Spell: Fields("until name playing"),
    RequestedBye: Fields("round worth position"),
    Round: Fields(
        "numbers number matches position paired_at by_hand notes away segments segment in_break format last_round"
    ),
    Match: Fields(
        "format id round sides table sittings rest group reason named_winner times parts line_ups_out starts home "
        "order_of_play",
        filtered="status position result reports play",
    ),
    PartRecord: Fields("number result position first reason players table times"),
    SentLineUp: Fields("team", filtered="players"),
    Drawn: Fields("lines seeds ids_used declined at_table"),
    Link: Fields("source to title qualified position"),
    Source: Fields("section top places best rest carry_over carry_percent"),
    Qualifier: Fields("entrant group place number seed carried"),
    Courts: Fields("courts auto rest_minutes doubles_rest_minutes daily_limit match_minutes section_minutes hours"),
    Court: Fields("name closed kept_for"),
    DailyLimit: Fields("singles doubles total"),
    Times: Fields("called began ended"),
    Booking: Fields("kind at follows court held back_at order"),
    Draw: Fields("groups seeds numbers fixtures notes segments seed last_round"),
    Fixture: Fields("bye_above sides table sittings rest group result reason"),
    Sitting: Fields("table seats boards segment"),
    Phrase: Fields("key values"),
    Seat: Fields("entrant unit"),
    Clock: Fields("set_at starts_at ends_at seconds length paused_at extra countdown round"),
    Countdown: Fields("set_at ends_at label"),
    Adjustment: Fields("entrant points round position", private="reason"),
    Order: Fields("kind entrants round position"),
    Announcement: Fields("position time text"),
    Dispute: Fields("number entrants match position status decided_at", private="grounds reasons"),
    Publication: Fields("position time after_round final release criteria rows"),
    PostedRow: Fields("entrant rank values"),
    play.Play: Fields(
        "turned half_time adjustments carry_over conceded extra", filtered="lines fouls stated result sealed withheld"
    ),
    play.Line: Fields("outcome position imported source"),
    play.Foul: Fields("group position"),
    play.MatchAdjustment: Fields("entrant amount both_sides position on_margin"),
    play.HalfTime: Fields("result position"),
    play.CarryOver: Fields("entrant imps position"),
    play.Stated: Fields("victory_points position"),
    play.Records: Fields("fours line_ups held handicaps by_handicap", filtered="deals"),
    play.Handicap: Fields("points means position"),
    play.LineUp: Fields("unit round segment substitute position players"),
    outcomes.Played: Fields("level strain risk declarer tricks lead"),
    outcomes.Points: Fields("score"),
    outcomes.Artificial: Fields("ns ew variable"),
    outcomes.Share: Fields("parts outcome"),
    outcomes.Assigned: Fields("ns ew"),
}
"""Everything that a state or a public event can hold, but for the rules, which are public as a whole."""

_PROFILE = "entrant rating club categories qualifies table"
_CORRECTION = "match result was reversed put_out brought_back"

PUBLIC_EVENTS = {
    "tournament_created": "preset rules time_zone private language",
    "tournament_edited": "time_zone private language",
    "rules_changed": "rules changed qualifies format_from",
    "section_added": "preset rules source",
    "qualified": "source qualifiers",
    "stage_renamed": "",
    "section_edited": "",
    "section_removed": "",
    "entrant_moved": "entrant to had_played",
    "undone": "first last",
    "entered": f"{_PROFILE} people",
    "entered_late": f"{_PROFILE} people",
    "entrant_edited": _PROFILE,
    "substituted": "entrant round until",
    "person_identified": "entrant player person",
    "entrant_removed": "entrant",
    "seeded": "order method seed",
    "player_checked_in": "entrant player present",
    "checked_in": "entrant present",
    "withdrew": "entrant",
    "reinstated": "entrant",
    "standing_set": "entrant standing",
    "bye_requested": "entrant round worth",
    "bye_cancelled": "entrant round",
    "round_published": "round draw paired_at by_hand",
    "round_cancelled": "round",
    "match_added": "match round fixture",
    "match_cancelled": "match",
    "match_opened": "match round fixture fed_by",
    "match_closed": "match",
    "line_taken": "entrant instead_of line",
    "flight_declined": "entrant flight declined",
    "match_moved": "match table",
    "courts_set": "courts sections cleared",
    "court_set": "table closed kept_for",
    "match_called": "match part table sides moved rest_left early over_limit",
    "match_sent_back": "match part why until",
    "match_began": "match part",
    "match_ended": "match part",
    "match_queued": "match order place",
    "match_held": "match held",
    "match_time_set": "match kind at follows table",
    "segment_ended": "round",
    "round_continued": "round",
    "segment_undone": "round",
    "result_recorded": "match result",
    "forfeit_recorded": "match result",
    "result_corrected": _CORRECTION,
    "result_voided": _CORRECTION,
    "part_recorded": "match part result",
    "part_corrected": "match part result was",
    "rubbers_ordered": "match parts",
    "fixture_set": "match starts home",
    "line_ups_published": "match sides players",
    "players_named": "match team players",
    "part_arranged": "match part first reason seed",
    "match_postponed": "match",
    "match_adjourned": "match",
    "match_resumed": "match",
    "winner_named": "match winner",
    "score_adjusted": "entrant hundredths round",
    "adjustment_revoked": "entrant given_at",
    "lots_drawn": "entrants seed",
    "playoff_recorded": "entrants",
    "order_cleared": "kind",
    "announced": "",
    "announcement_retracted": "made_at",
    "standings_published": "after_round final release criteria rows",
    "finished": "",
    "reopened": "",
    "dispute_lodged": "dispute entrants match",
    "dispute_decided": "dispute entrants upheld",
    "details_erased": "entrant erases",
    "clock_started": "seconds at",
    "clock_paused": "",
    "clock_resumed": "",
    "clock_adjusted": "seconds",
    "clock_reset": "",
    "extra_time_set": "table seconds",
    "countdown_started": "ends_at",
    "countdown_cancelled": "",
    "board_recorded": "match table board outcome imported",
    "board_corrected": "match table board outcome was",
    "board_cleared": "match table board was",
    "board_fouled": "match table board group",
    "match_reseated": "match sittings group",
    "boards_held": "held",
    "handicaps_set": "given cleared official",
    "table_turned": "match table boards turned",
    "half_time_recorded": "match result",
    "match_adjusted": "match entrant amount both_sides on_margin",
    "carried_over": "match team imps source",
    "conceded": "match by",
    "vps_stated": "match vps",
    "line_up_set": "entrant unit round half substitute players",
    "deal_recorded": "session board deal",
    "fours_named": "entrant",
}
"""The events whose bodies may be read, with every field of the body. `details` is never public.

A body is hashed whole, so it is given whole or not at all. It is still withheld while it tells of a private field,
a private category or a hidden result.
"""

PRIVATE_EVENTS = frozenset(
    {
        "kept_apart",
        "line_up_sent",
        "payment_noted",
        "round_paired",
        "draft_changed",
        "draft_line_changed",
        "draft_discarded",
        "result_reported",
        "board_reported",
        "reports_dismissed",
    }
)
"""The events of which the public gets only the envelope."""


@cache
def kept_fields(kind: type[Struct]) -> tuple[str, ...]:
    """The fields of a record that pass the filter, as they are or for further filtering."""
    fields = RECORDS.get(kind, Fields())
    return tuple(name for name in kind.__struct_fields__ if name in fields.public | fields.filtered)


@cache
def has_public_body(kind: type[Struct]) -> bool:
    """Whether a kind of event is listed, with all its fields."""
    listed = PUBLIC_EVENTS.get(str(kind.__struct_config__.tag))
    return listed is not None and set(kind.__struct_fields__) <= {*listed.split(), "details"}
