"""The titles of sports, pairings, sides and units, which the API also gives to programs in English."""

from roundbook.domain.model.phrases import DECLARED, Words, phrase
from roundbook.domain.model.section import Section

_TITLES = (
    phrase("sport.backgammon", "Backgammon"),
    phrase("sport.chess", "Chess"),
    phrase("sport.bridge_for_big_teams", "Bridge for big teams"),
    phrase("sport.bridge_teams", "Bridge teams"),
    phrase("sport.bridge_pairs", "Bridge pairs"),
    phrase("sport.badminton", "Badminton"),
    phrase("sport.table_tennis", "Table tennis"),
    phrase("sport.squash", "Squash"),
    phrase("sport.pickleball", "Pickleball"),
    phrase("sport.tennis", "Tennis"),
    phrase("sport.padel", "Padel"),
    phrase("pairing.fide_dutch", "FIDE Dutch"),
    phrase("pairing.fide_team_swiss", "FIDE team Swiss"),
    phrase("pairing.scheveningen", "Scheveningen"),
    phrase("pairing.head_to_head", "Head-to-head"),
    phrase("pairing.fours", "Every four meets every opposing four"),
    phrase("pairing.howell", "Howell"),
    phrase("pairing.mitchell", "Mitchell"),
    phrase("pairing.own", "A movement table of your own"),
    phrase("pairing.practice", "Practice"),
    phrase("pairing.given", "Seating as given"),
    phrase("pairing.round_robin", "Round robin"),
    phrase("pairing.swiss", "Swiss"),
    phrase("pairing.random_draw", "Random draw"),
    phrase("pairing.knockout", "Knockout"),
    phrase("pairing.monrad", "Monrad"),
    phrase("side.white", "White"),
    phrase("side.black", "Black"),
    phrase("side.north_south", "North-South"),
    phrase("side.east_west", "East-West"),
    phrase("side.home", "Home"),
    phrase("side.away", "Away"),
    phrase("place.table", "Table"),
    phrase("place.court", "Court"),
    phrase("unit.points", "Points"),
    phrase("unit.match_points", "Match points"),
    phrase("unit.game_points", "Game points"),
    phrase("unit.vps", "VPs"),
    phrase("unit.imps", "IMPs"),
    phrase("unit.imps_a_board", "IMPs a board"),
    phrase("unit.matchpoints", "matchpoints", note="What a board is scored in at bridge pairs."),
    phrase("unit.board_points", "board points"),
    phrase("unit.percent", "%"),
)
_BY_ENGLISH = {DECLARED[each.key][0]: each for each in _TITLES}


def titled(title: str) -> Words:
    """A title's phrase. One that is not listed here is shown as it is in every language."""
    return _BY_ENGLISH.get(title, title)


def side_titles(state: Section) -> tuple[str, str] | None:
    """What the sport calls the two sides, in the reader's language."""
    sides = state.rules.sport.side_titles
    return sides and (state.worded(titled(sides[0])), state.worded(titled(sides[1])))


def score_title(state: Section) -> str:
    return state.worded(titled(state.rules.sport.score_title))
