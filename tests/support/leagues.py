"""A small league of teams with rosters."""

TEAMS = ("oaks", "elms", "yews", "firs")
FIRST_NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")


def roster(team):
    return [f"{name} {team.title()[:-1]}" for name in FIRST_NAMES]


def team_entries(teams=TEAMS):
    return [
        {"type": "enter", "entrant": team, "name": team.title(), "members": [{"name": each} for each in roster(team)]}
        for team in teams
    ]


async def league(server, preset="table-tennis-groups", **rules):
    """Round 1 is Oaks v Elms and Yews v Firs."""
    tournament = await server.tournament(preset, rules=rules, time_zone="Europe/Stockholm")
    await tournament.do(team_entries(("oaks", "yews", "firs", "elms")))
    await tournament.do("publish_schedule")
    return tournament
