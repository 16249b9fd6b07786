"""The list of people, as officials and the public get it."""


async def test_the_public_sees_who_is_one_person_but_no_member_ids_or_suggestions(one_server):
    t = await one_server.tournament(entrants=[{"name": "Ana Lind", "member_id": "90417"}, "Bo Berg"])
    await t.do("add_section", section="xd", name="Mixed")
    members = [{"name": "Ana Lind", "member_id": "90417"}, {"name": "Berg, Bo"}]
    await t.do("enter", section="xd", entrant="lb", name="Lind / Berg", members=members)
    await t.do("substitute", section="xd", entrant="lb", member="Ana Lind", by={"name": "Cy Dahl"}, round=2, until=3)

    ana, bo, other_bo, cy = (await t.get("people"))["people"]
    assert (ana["member_id"], bo["maybe"], other_bo["maybe"]) == ("90417", [other_bo["person"]], [bo["person"]])
    assert [(each["section"], each["rounds"]) for each in ana["entries"]] == [
        ("main", [{"first": 1, "last": None}]),
        ("xd", [{"first": 1, "last": 1}, {"first": 4, "last": None}]),
    ]
    assert cy["entries"][0]["rounds"] == [{"first": 2, "last": 3}]

    public = (await t.using(None).get("people"))["people"]
    assert public == [{key: each[key] for key in ("person", "name", "entries")} for each in (ana, bo, other_bo, cy)]

    await t.do("join_people", people=bo["maybe"] + other_bo["maybe"], same=False)
    assert (await t.get("people", section="xd", entrant="lb"))["people"] == [ana, public[2], cy]
