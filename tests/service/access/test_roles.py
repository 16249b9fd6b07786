"""Every route and every command with every role. Both lists come from the service, so additions are covered."""

import re

import pytest
from msgspec import inspect

from roundbook.domain.catalog import COMMANDS, name_of
from roundbook.service.api.app import routed

LADDER = [None, "viewer", "scorer", "director", "organiser"]
T = "/api/v1/tournaments/{t}"

# The policy, stated apart from the code. Every other GET is open to all who may read the tournament, or is stricter
# by its own declaration; every other write, and every other command, takes a director at least.
ROUTE_ROLES = {
    "POST /api/v1/tournaments": "organiser",
    f"DELETE {T}": "organiser",
    "POST /api/v1/series": "organiser",
    "PATCH /api/v1/series/{series}": "organiser",
    "DELETE /api/v1/series/{series}": "organiser",
    "POST /api/v1/repeats": "organiser",
    "POST /api/v1/weekly/{name}/cards": "organiser",
    "POST /api/v1/weekly/{name}/scans": None,
    "GET /api/v1/bin": "organiser",
    "POST /api/v1/bin/{entry}/restore": "organiser",
    "DELETE /api/v1/bin/{entry}": "organiser",
    f"POST {T}/commands": "scorer",
    f"POST {T}/live/{{match}}": "scorer",
    "POST /api/v1/presets/{preset}/trial": None,
    f"GET {T}/standings": None,
    f"GET {T}/rounds/{{n}}": None,
    f"GET {T}/draft": "director",
    f"GET {T}/draft/bracket": "director",
    f"GET {T}/next-step": "director",
    f"GET {T}/plan": "director",
    f"GET {T}/archive": "director",
    f"POST {T}/preview": "director",
    f"POST {T}/possible": "director",
    f"GET {T}/links": "director",
    f"GET {T}/following": "director",
    "GET /api/v1/links": "director",
    "GET /api/v1/players": "director",
    "GET /api/v1/players/fide": "director",
    "GET /api/v1/players/{player}": "director",
    "DELETE /api/v1/players/{player}": "organiser",
    "GET /api/v1/players/{player}/export": "organiser",
    "POST /api/v1/players/{player}/erase": "organiser",
    f"GET {T}/players": "director",
    f"GET {T}/sign-ups": "director",
    f"POST {T}/sign-ups": None,
    "GET /metrics": "viewer",
    f"GET {T}/mirror": "director",
    f"PUT {T}/mirror": "organiser",
    f"DELETE {T}/mirror": "organiser",
    f"POST {T}/mirror/handover": "organiser",
    f"POST {T}/mirror-links": "organiser",
    "POST /api/v1/mirror-links": "organiser",
    "POST /api/v1/mirrored/{tournament}": "organiser",
    "POST /api/v1/take-overs": "organiser",
}
SERVICE_WIDE = {f"PUT {T}/mirror", f"DELETE {T}/mirror"}
INVITED = {
    "audit": {
        f"GET {T}/draft",
        f"GET {T}/draft/bracket",
        f"GET {T}/report-check",
        f"GET {T}/archive",
        f"POST {T}/preview",
        f"POST {T}/possible",
        f"POST {T}/commands",
    },
    "producer": {
        f"PATCH {T}/producer",
        f"PUT {T}/look",
        f"PUT {T}/logo",
        f"DELETE {T}/logo",
        f"POST {T}/overlay-links",
        f"PUT {T}/overlay-links/{{link}}",
    },
}
COMMAND_ROLES = {
    "record_result": "scorer",
    "record_forfeit": "scorer",
    "start_match": "scorer",
    "record_part": "scorer",
    "report_result": "scorer",
    "record_board": "scorer",
    "report_board": "scorer",
    "edit_tournament": "organiser",
    "erase": "organiser",
}


def below(role, other):
    return LADDER.index(role) < LADDER.index(other)


@pytest.fixture(scope="module")
async def routes(one_server):
    """Each route's method, path and declared role."""
    paths = (await one_server.get("openapi.json"))["paths"]
    return [(method.upper(), path, about["x-role"]) for path in paths for method, about in paths[path].items()]


def test_the_document_lists_every_route_of_the_api_and_every_write(one_server, routes):
    app = routed(one_server.service)
    served = {
        (method, route.path_format)
        for route in app.routes
        for method in set(route.methods) - {"OPTIONS", "HEAD"}
        if route.path.startswith("/api/") or method != "GET"
    }

    assert served <= {(method, path) for method, path, _ in routes}


def test_no_route_or_command_is_more_open_than_the_policy(routes):
    declared = {f"{method} {path}": role for method, path, role in routes}
    open_writes = {name for name, role in declared.items() if not name.startswith("GET") and below(role, "director")}
    commands = {name_of(command): command.role for command in COMMANDS}

    assert {name: declared[name] for name in {*ROUTE_ROLES, *open_writes}} == ROUTE_ROLES
    assert {name: role for name, role in commands.items() if role != "director"} == COMMAND_ROLES


@pytest.mark.parametrize(
    ("holder", "private"),
    [(holder, False) for holder in (*LADDER, *INVITED, "stranger", "revoked", "mirroring")]
    + [(holder, True) for holder in (None, "viewer", "stranger", "mirroring")],
)
async def test_every_route_admits_exactly_the_roles_that_it_should(one_server, routes, holder, private):
    t = await one_server.tournament(entrants=2, private=private)
    await t.start_round()
    if holder == "stranger":
        token = (await (await one_server.tournament()).link("organiser")).token
    elif holder in INVITED:
        token = (await t.link("viewer", **{holder: True})).token
    elif holder == "mirroring":
        token = (await one_server.post("mirror-links", {}))["token"]
    elif holder == "revoked":
        revoked = await t.link("organiser")
        await t.ok("DELETE", f"links/{revoked.link_id}")
        token = revoked.token
    else:
        token = holder and (await t.link(holder)).token

    for method, path, least in sorted(routes, key=lambda route: route[:2] == ("DELETE", T)):
        in_tournament = "{t}" in path
        role = holder if holder in LADDER and in_tournament else None  # a tournament's link is nothing outside it
        if holder in INVITED and in_tournament:
            role = "director" if f"{method} {path}" in INVITED[holder] else "viewer"
        if f"{method} {path}" in SERVICE_WIDE:
            role = None
        if holder == "mirroring" and path == "/api/v1/mirrored/{tournament}":
            role = "organiser"
        needed = least or ("viewer" if private and in_tournament else None)
        if holder == "revoked" and not path.startswith("/health"):
            expected = 401
        else:
            expected = (403 if token else 401) if below(role, needed) else "admitted"

        address = re.sub(r"\{\w+\}", "1", path.replace("{t}", t.id))
        query = {"slope": "x"}  # a simulation would take seconds; this has it refused, once it has been admitted
        status = (await t.using(token).request(method, address, params=query)).status_code

        assert status < 500, (method, path)
        assert (status if status in (401, 403) else "admitted") == expected, (method, path)


async def test_a_link_for_all_tournaments_has_its_role_in_each_and_in_the_service(one_server):
    t = await one_server.tournament(private=True)
    director, organiser = await one_server.link("director"), await one_server.link("organiser")
    new = {"name": "By a link", "preset": "chess-monrad"}

    await t.using(director.token).do("enter", name="Ana")
    assert (await director.problem("POST", "tournaments", json=new))["status"] == 403
    assert (await organiser.post("tournaments", new))["position"] == 1


def sample(kind):
    """The least value that a type accepts."""
    match kind:
        case inspect.Metadata():
            return (kind.extra_json_schema or {}).get("examples", [sample(kind.type)])[0]
        case inspect.UnionType():
            return sample(kind.types[0])
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {field.encode_name: sample(field.type) for field in kind.fields if field.required}
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.TupleType():
            return [sample(each) for each in kind.item_types]
        case inspect.CollectionType():
            return [sample(kind.item_type)] * (kind.min_length or 0)
        case inspect.IntType() | inspect.FloatType():
            return max(1, kind.ge or 1)
    return {inspect.StrType: "1", inspect.BoolType: True, inspect.DictType: {}}[type(kind)]


@pytest.mark.parametrize("role", LADDER)
async def test_every_command_is_taken_from_exactly_the_roles_that_it_should(one_server, role):
    t = await one_server.tournament(entrants=2)
    sender = await t.link(role) if role else t.public
    spoiler = {"type": "record_result", "match": "99.9", "result": "1-0"}  # so that no batch changes anything

    for command in COMMANDS:
        named = {"name": "Ana"} if name_of(command) == "enter" else {}  # It needs either of two fields.
        problem = await sender.refused([sample(inspect.type_info(command)) | named, spoiler])

        allowed = not below(role, COMMAND_ROLES.get(name_of(command), "director"))
        assert problem["status"] not in (401, 403, 500) if allowed else problem["status"] in (401, 403), problem
        assert problem["code"] not in ("bad_field", "missing_field"), problem
    assert (await t.get())["position"] == 3
