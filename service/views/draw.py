"""The drawn bracket, and the groups' grids."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.projections.draw.boxes import filled
from roundbook.projections.draw.grids import Grid, grids
from roundbook.projections.draw.panels import Panel, panels
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import Projection, View


class DrawView(Struct):
    position: int
    panels: Annotated[list[Panel], Meta(description="A knockout's, flight by flight.")]
    grids: Annotated[list[Grid], Meta(description="A round robin's, one for each group.")]

    def matches(self) -> set[str]:
        boxes = (box.match for panel in self.panels for column in panel.columns for box in column.boxes)
        cells = (each.match for grid in self.grids for row in grid.rows for cell in row.cells for each in cell)
        return {*boxes, *cells}

    def part(self, page: int | None, match: str) -> DrawView:
        """One panel or grid: number `page`, or else the last that holds `match`, or else the main draw's end."""
        parts = [DrawView(self.position, [panel], []) for panel in self.panels]
        parts += [DrawView(self.position, [], [grid]) for grid in self.grids]
        if page:
            chosen = parts[page - 1 : page]
        else:
            chosen = [each for each in reversed(parts) if match in each.matches()]
            chosen += [each for each in parts if each.grids or each.panels[0].closing]
        return chosen[0] if chosen else DrawView(self.position, [], [])


class ShowDraw(View, frozen=True):
    """Read the draw laid out for a screen or paper: a bracket in panels, or groups as grids."""

    rows: Annotated[int, Meta(ge=2, le=512, description="The most matches in a panel's column.")] = 16
    columns: Annotated[int, Meta(ge=2, le=12, description="The most rounds in a panel.")] = 7
    blank: Annotated[bool, Meta(description="Leave a bracket's results out, and before the draw its names too.")] = (
        False
    )
    draft: Annotated[bool, Meta(description="For officials: a bracket's draft, until it is published.")] = False

    @property
    def _filling(self) -> str:
        return "blank" if self.blank else "draft" if self.draft else "played"

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return (filled, (self._filling,)), (grids, ())

    def show(self, cache: ViewCache) -> DrawView:
        draw = cache.shared(filled, self._filling)
        drawn = panels(cache.state, draw, self.rows, self.columns) if draw else []
        return DrawView(cache.state.position, drawn, cache.shared(grids))
