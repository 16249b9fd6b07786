"""An event's theme, colours and logo, which walls and overlays wear."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.refusal import Refused
from roundbook.service.access.programmes import Theme
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.screens import logos
from roundbook.service.views.view import View

SIDE_TABLE, KEY = "look", "look"
READABLE = 4.5
"""The least contrast that WCAG allows between text and its background."""

Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}$(?!\n)", examples=["#c8102e"])]

_FAINTEST_TEXT = {"dark": "#b1bdd2", "light": "#4a566b"}


class Look(Struct, frozen=True, forbid_unknown_fields=True):
    """A colour that is left out is the theme's own. The high-contrast theme always keeps its own."""

    theme: Theme = "dark"
    accent: Colour | None = None
    background: Colour | None = None

    def check(self) -> None:
        """Refuse a background on which the theme's text could not be read."""
        text = _FAINTEST_TEXT.get(self.theme)
        if text and self.background and contrast(text, self.background) < READABLE:
            shade = "darker" if self.theme == "dark" else "lighter"
            detail = f"Text could not be read on {self.background}. Choose a {shade} background, or another theme."
            raise Refused("unreadable_look", detail, "background")


class PageTheme(Struct, frozen=True):
    """A look as a page needs it."""

    theme: Theme
    accent: str | None
    on_accent: Annotated[str | None, Meta(description="Black or white, whichever reads better on the accent.")]
    background: str | None
    logo: Annotated[str | None, Meta(description="Its address, which changes when the logo does.")]


class ShowLooks(View, frozen=True):
    """Read the theme, colours and logo of the walls and overlays."""

    def show(self, cache: ViewCache) -> PageTheme:
        look = cache.side_table(SIDE_TABLE, Look).get(KEY) or Look()
        logo = cache.side_table(logos.SIDE_TABLE, logos.Logo).get(logos.KEY)
        address = f"/api/v1/tournaments/{cache.tournament.id}/logo?v={logo.digest}" if logo else None
        return PageTheme(look.theme, look.accent, look.accent and _ink_on(look.accent), look.background, address)


def _ink_on(colour: str) -> str:
    return max(("#000000", "#ffffff"), key=lambda ink: contrast(ink, colour))


def contrast(first: str, second: str) -> float:
    """WCAG's ratio between two colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
