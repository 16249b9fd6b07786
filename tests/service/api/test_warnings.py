"""What the API answers to a director's slips."""


async def test_a_retry_gets_the_warning_that_the_first_answer_had(one_server):
    tournament = await one_server.tournament(entrants=["Ana"])
    first, again = [await tournament.do("enter", name="Ana", key="twice") for _ in range(2)]
    assert "share the name" in first["warnings"][0]
    assert again == first
    assert (await tournament.do("enter", name="Bo"))["warnings"] == []


async def test_no_link_is_made_for_a_court_that_the_hall_lacks(one_server):
    tournament = await one_server.tournament(preset="squash-swiss", rules={"courts": ["A", "B"]})
    problem = await tournament.problem("POST", "links", json={"name": "Court 9", "role": "scorer", "table": 9})
    assert problem["code"] == "unknown_table"
