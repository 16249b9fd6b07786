from roundbook.service.runtime import queues

READ = """async (id) => {
  const { tournament } = await import("/static/api.js");
  return (await tournament(id).get("crosstable")).rows.length;
}"""


async def test_a_page_that_finds_the_queue_full_asks_again_by_itself(one_server, open_page, monkeypatch):
    t, queue = await one_server.tournament(entrants=3), one_server.service.queues.views
    monkeypatch.setattr(queue.lines[False], "most_waiting", 0)
    monkeypatch.setattr(queues, "RETRY_SECONDS", 1)
    page = await open_page(one_server.url)

    async with queue.turn(queues.Reader("someone")), page.expect_response(lambda answer: answer.status == 429):
        await page.evaluate(f"(id) => {{ window.rows = ({READ})(id); }}", t.id)

    assert await page.evaluate("window.rows") == 3
