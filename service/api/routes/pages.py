"""The table of pages."""

from roundbook.service.api.routes.assets import asset
from roundbook.service.api.routes.languages import phrases_script
from roundbook.service.api.routes.overlay import overlay
from roundbook.service.pages.shell import bare_page, page

WALLS = ["/wall", "/t/{t:str}/wall", "/screen/{screen:str}"]
WALL_STYLES = ["screens/looks.css", "screens/wall.css", "screens/panes.css", "draw/draw.css"]
_KIT = ["kit/kit.css", "kit/forms.css", "kit/boards.css", "draw/draw.css"]
_DESK = [
    *_KIT,
    "kit/players.css",
    "console/console.css",
    "console/run.css",
    "console/setup.css",
    "console/courts/board.css",
]
_PHONE = [*_KIT, "phone/phone.css"]
_SERIES = [*_KIT, "series/series.css"]

ROUTES = [
    asset,
    phrases_script,
    page("/", "Tournaments", "home.js", ["kit/forms.css", "home.css"], "browser"),
    bare_page(WALLS, "Wall", "screens/wall-page.js", WALL_STYLES, "tournament", embeddable=True),
    overlay,
    page("/t/{t:str}/producer", "Producer", "screens/producer.js", ["screens/producer.css"]),
    page("/t/{t:str}/audit", "Audit", "audit/main.js", ["audit/audit.css"], "browser"),
    page("/new", "New tournament", "console/setup/new.js", _DESK),
    page("/mirrors", "Mirrors", "console/mirrors.js", _KIT),
    page("/register", "Register", "register/main.js", _DESK),
    page("/series", "Series", "series/all.js", _SERIES, "browser"),
    page("/series/{series:str}", "Series", "series/page.js", _SERIES, "browser"),
    page("/series/{series:str}/console", "Series", "series/console.js", _SERIES),
    bare_page("/series/{series:str}/wall", "Wall", "series/wall.js", WALL_STYLES, "browser", embeddable=True),
    page("/members/{member:str}", "Member", "series/member.js", _SERIES, "browser"),
    page("/weekly/{name:str}", "This week", "series/weekly.js", _KIT, "browser"),
    page("/bin", "Bin", "console/bin.js", _KIT),
    page("/t/{t:str}/console", "Console", "console/main.js", _DESK),
    page("/t/{t:str}", "Tournament", "phone/public.js", _PHONE, "browser"),
    page("/t/{t:str}/table/{table:int}", "Table", "phone/table.js", _PHONE, "browser"),
    page("/t/{t:str}/captain", "Line-ups", "phone/captain.js", _PHONE, "browser"),
    page("/t/{t:str}/player/{player:str}", "Player", "phone/player.js", _PHONE, "browser"),
    page("/t/{t:str}/person/{person:int}", "Player", "phone/person.js", _PHONE, "browser"),
    page("/t/{t:str}/print/{sheet:str}", "Print", "print/main.js", [*_KIT, "print/print.css"], "tournament"),
]
