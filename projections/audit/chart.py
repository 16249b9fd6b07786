"""An entrant's place over time, drawn as SVG."""

from html import escape

from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.phrases import phrase
from roundbook.domain.pairing.bracket.titles import SHORT_ROUND
from roundbook.projections.audit.difference import Ranks

_TITLE = phrase("chart.title", "The place of {0} over time")

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 640, 220, 40, 16, 14, 28


def rank_chart(ranks: Ranks, language: Language = ENGLISH) -> str:
    """First place is at the top. Text and rules take the colour of the page around them."""
    points = [(point, point.rank) for point in ranks.points if point.rank is not None]
    worst = max([2, *(rank for _, rank in points)])

    def x(index: int) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * index / max(len(points) - 1, 1), 1)

    def y(rank: int) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (rank - 1) / (worst - 1), 1)

    parts = []
    for rank in sorted({1 + round((worst - 1) * quarter / 4) for quarter in range(5)}):
        parts.append(f'<path d="M{_LEFT} {y(rank)}H{_WIDTH - _RIGHT}" stroke="currentColor" opacity=".15"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y(rank) + 4}" text-anchor="end">{rank}</text>')
    for index, (point, _) in enumerate(points):
        if point.round and (index == 0 or point.round != points[index - 1][0].round):
            parts.append(f'<path d="M{x(index)} {_TOP}V{_HEIGHT - 12}" stroke="currentColor" opacity=".15"/>')
            label = escape(language.word(SHORT_ROUND(point.round)))
            parts.append(f'<text x="{x(index) + 3}" y="{_HEIGHT - 10}">{label}</text>')
    if points:
        steps = "".join(f"H{x(index)}V{y(rank)}" for index, (_, rank) in enumerate(points))
        parts.append(f'<path d="M{x(0)} {y(points[0][1])}{steps}" fill="none" stroke="#2f6fde" stroke-width="2.5"/>')
        parts.append(f'<circle cx="{x(len(points) - 1)}" cy="{y(points[-1][1])}" r="4" fill="#2f6fde"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" fill="currentColor" '
        f'font-family="system-ui, sans-serif" font-size="12"><title>{escape(language.word(_TITLE(ranks.name)))}</title>'
        f"{''.join(parts)}</svg>"
    )
