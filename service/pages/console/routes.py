"""Their addresses. Each is a shell, filled by its script from the public API."""

from roundbook.service.pages.shell import page

_KIT = ["kit/kit.css", "kit/forms.css"]
_DESK = [*_KIT, "console/console.css", "console/run.css", "console/setup.css"]
_PHONE = [*_KIT, "phone/phone.css"]

ROUTES = [
    page("/new", "New tournament", "console/setup/new.js", _DESK),
    page("/bin", "Bin", "console/bin.js", _KIT),
    page("/t/{t:str}/console", "Console", "console/main.js", _DESK),
    page("/t/{t:str}", "Tournament", "phone/public.js", _PHONE),
    page("/t/{t:str}/table/{table:int}", "Table", "phone/table.js", _PHONE),
    page("/t/{t:str}/player/{player:str}", "Player", "phone/player.js", _PHONE),
    page("/t/{t:str}/print/{sheet:str}", "Print", "print/main.js", [*_KIT, "print/print.css"]),
]
