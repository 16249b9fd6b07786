"""A team match's boards or rubbers as flat rows, with each team's players on its own side."""

from msgspec import Struct

from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import side_titles
from roundbook.projections import figures
from roundbook.projections.graphics import words
from roundbook.projections.parts import from_side, part_title
from roundbook.projections.rounds import MatchView


class BoardRow(Struct, kw_only=True):
    part: str
    title: str
    place: str
    result: str
    left_name: str
    right_name: str
    left_score: str
    right_score: str
    left_side: str
    right_side: str


def board_rows(state: Section, match: MatchView, left: str) -> list[BoardRow]:
    """`left` is the entrant whose players stand on the left."""
    titles, side = side_titles(state) or ("", ""), match.sides.index(left)
    rows = []
    for part in match.parts if match.line_ups else ():
        (own, other), result = from_side(part, left)
        scores = [figures.score(each) for each in part.points] if part.points else ["", ""]
        first = part.sides.index(left)
        rows.append(
            BoardRow(
                part=str(part.part),
                title=part_title(part),
                place=part.court or "",
                result=words.result(result),
                left_name=own,
                right_name=other,
                left_score=scores[side],
                right_score=scores[1 - side],
                left_side=titles[first],
                right_side=titles[1 - first],
            )
        )
    return rows
