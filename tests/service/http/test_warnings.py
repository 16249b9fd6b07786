"""Warnings in the answer to a command."""


async def test_a_retry_gets_the_warning_that_the_first_answer_had(one_server):
    tournament = await one_server.tournament(entrants=["Ana"])
    first, again = [await tournament.do("enter", name="Ana", key="twice") for _ in range(2)]
    assert "share the name" in first["warnings"][0]
    assert again == first
    assert (await tournament.do("enter", name="Bo"))["warnings"] == []
