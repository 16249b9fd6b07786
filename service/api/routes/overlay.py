"""The overlay page. It is always served, whatever is wrong with its address, because an error page would go on air."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args
from urllib.parse import quote

from litestar import Response, get
from litestar.params import FromPath
from msgspec import Meta, ValidationError, convert, json
from msgspec.structs import replace

from roundbook.domain.model.language import ENGLISH
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.values import MatchId, Name, SectionId, TableNumber
from roundbook.domain.model.words import listed, nearest
from roundbook.projections.standings import table_names
from roundbook.service.access.links import Delay
from roundbook.service.access.programmes import Theme
from roundbook.service.pages.shell import AnyRequest, accepted, html
from roundbook.service.parts import Service
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.topics import read_topic
from roundbook.service.wall_clock import server_time

Position = Literal["top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"]


class Option(NamedTuple):
    kind: Any
    takes: str


OPTIONS = {
    "theme": Option(Theme, "dark, light or contrast"),
    "position": Option(Position, f"one of {', '.join(get_args(Position))}"),
    "scale": Option(Annotated[float, Meta(ge=0.25, le=4)], "a number from 0.25 to 4"),
    "delay": Option(Delay, "whole seconds, up to 86400"),
    "top": Option(Annotated[int, Meta(ge=1, le=16)], "a number of rows from 1 to 16"),
    "category": Option(Name, "the name of a category"),
    "table": Option(TableNumber, "a table's number"),
    "match": Option(Annotated[MatchId, Meta(pattern=r"^\d+\.\d+$")], "a match's id, such as 3.1"),
    "page": Option(Annotated[int, Meta(ge=1, le=10_000)], "the number of a part of the draw, from 1"),
    "layout": Option(Literal["wide", "stacked"], "wide or stacked"),
    "swap": Option(bool, "true or false"),
    "section": Option(SectionId, "a section's id"),
    "preview": Option(bool, "true or false"),
}
_FOR_ALL: dict[str, Any] = {"theme": None, "scale": 1, "delay": None, "section": None, "preview": False}
DEFAULTS: dict[str, dict[str, Any]] = {
    "leaderboard": {"position": "right", "top": 10, "category": None},
    "scorebug": {"position": "top-left", "layout": "wide", "table": None, "match": None, "swap": None},
    "timer": {"position": "top-right"},
    "ticker": {"position": "bottom", "top": 9},
    "boards": {"position": "bottom-left"},
    "lower-third": {"position": "bottom-left"},
    "draw": {"position": "centre", "page": None},
}
"""Each overlay's options. Left at these, all but the draw can be on air together."""
_OF_THE_PAGE = ("theme", "position", "scale", "layout", "preview")


class Address:
    """What an overlay's address asks for. Whatever is wrong is left at its default, and put in `complaints`."""

    def __init__(self, view: str, query: Mapping[str, str]) -> None:
        self.complaints: list[str] = []
        self.view = view if view in DEFAULTS else "leaderboard"
        if view not in DEFAULTS:
            hint = nearest(view, DEFAULTS) or f" There are {listed(DEFAULTS)}."
            self.complaints.append(f'There is no overlay "{view[:40]}", so this is the leaderboard.{hint}')
        self.options = DEFAULTS[self.view] | _FOR_ALL
        for name, text in query.items():
            if name not in ("token", "lang"):
                self._take(name, text)

    def _take(self, name: str, text: str) -> None:
        if name not in self.options:
            hint = nearest(name, self.options) or f" It takes {listed(sorted({*self.options} - {'preview'}), 9)}."
            self.complaints.append(f'"{name[:40]}" is not an option of this overlay, and is ignored.{hint}')
            return
        try:
            self.options[name] = convert(text, OPTIONS[name].kind, strict=False)
        except ValidationError:
            self.complaints.append(f'{name} takes {OPTIONS[name].takes}, not "{text[:40]}". The default is used.')

    def check(self, cache: ViewCache) -> None:
        """The options that only the tournament can judge. A match may yet come, so it is kept."""
        category, match, known = self.options.get("category"), self.options.get("match"), table_names(cache.state)
        if category and category not in known:
            self.options["category"] = None
            self.complaints.append(
                f'There is no category "{category}", so everyone is shown.{nearest(category, known)}'
            )
        if match and match not in cache.state.matches:
            self.complaints.append(f"There is no match {match} yet. Nothing is shown until there is.")

    @property
    def topic(self) -> str:
        chosen = {name: value for name, value in self.options.items() if value is not None and name not in _OF_THE_PAGE}
        parts = (f"{name}={quote(str(value), safe='')}" for name, value in chosen.items())
        return ":".join(["overlay", f"view={self.view}", *parts])


@get("/t/{t:str}/overlay/{view:str}", embeddable=True)
async def overlay(request: AnyRequest, t: FromPath[str], view: FromPath[str]) -> Response[str]:
    """The page holds its first picture's data, so that it is right before any socket has opened."""
    service: Service = request.app.state.service
    query = dict(request.query_params.items())
    address, picture, offset = Address(view, query), None, 0
    languages, asked = service.views.languages, accepted(query.get("lang", ""))
    language = languages.first_of(asked)
    try:
        client = request.client.host if request.client else ""
        tournament, caller = await service.access.admit(t, query.get("token") or None, client)
        caller.require_topic("overlay")
        offset = tournament.clock_offset
        language = languages.first_of([*asked, tournament.state.hall_language])
        cache = service.views.cache(
            tournament, replace(caller, language=language if language != ENGLISH else None).audience
        )
        address.check(cache.in_section(address.options["section"]))
        picture = json.decode(cache.page(read_topic(address.topic)).body)
    except Refused as refusal:
        address.complaints.append(refusal.detail)
    given = {
        **{name: address.options.get(name) for name in _OF_THE_PAGE},
        "tournament": t,
        "view": address.view,
        "topic": address.topic,
        "complaints": address.complaints,
        "air": picture,
        "server_time": server_time() + offset,
    }
    styles = ["screens/looks.css", "screens/overlay.css", "screens/scorebug.css", "draw/draw.css"]
    return html(
        "overlay.html",
        title="Overlay",
        script="screens/overlay.js",
        styles=styles,
        parameters={},
        given=given,
        language=language.code,
    )
