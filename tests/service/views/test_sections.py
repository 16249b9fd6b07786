"""Every outlet answers for the section that is named."""

import pytest

from tests.support.feed import follow


@pytest.fixture
async def weekender(one_server):
    """The main section has Ana and Bo. The minor has Cy and Di, who are playing round 1."""
    t = await one_server.tournament(entrants=["Ana", "Bo"])
    await t.do("add_section", section="minor", name="Minor")
    for name in ("Cy", "Di"):
        await t.do("enter", section="minor", name=name)
    await t.do("pair_round", section="minor")
    await t.do("publish_round", section="minor")
    return t


def names(table):
    return [row["name"] for row in table["rows"]]


async def test_views_answer_for_the_named_section(weekender):
    public = weekender.public

    assert names(await public.get("standings")) == ["Ana", "Bo"]
    assert names(await public.get("standings", section="minor")) == ["Cy", "Di"]
    assert names(await public.get("standings", section="minor", at=5)) == ["Cy"]
    assert names(await public.get("topic", name="standings:top=1:section=minor")) == ["Cy"]
    listed = (await public.get("sections"))["sections"]
    assert [(each["section"], each["name"], each["phase"]) for each in listed] == [
        ("main", "Main", "entries"),
        ("minor", "Minor", "playing"),
    ]


async def test_a_topic_names_its_section(weekender):
    async with follow(weekender.public, "standings,standings:section=minor,clock:section=minor") as feed:
        await feed.until("clock:section=minor", bool)
        await weekender.do("enter", section="minor", name="Ed")
        await feed.until("standings:section=minor", lambda seen: len(seen["rows"]) == 3)

    assert names(feed["standings"]) == ["Ana", "Bo"]
    async with follow(weekender.public, "standings,standings:section=main", section="minor") as feed:
        assert names(await feed.until("standings")) == ["Cy", "Di", "Ed"]
        assert names(await feed.until("standings:section=main")) == ["Ana", "Bo"]
