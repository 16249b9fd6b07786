"""How commands talk to a running service."""

import asyncio

import click
import pytest
from click.testing import CliRunner

from roundbook.domain.model.refusal import Refused
from roundbook.service.access.organiser import keep_token
from roundbook.service.cli.remote import Remote, remote_options
from roundbook.service.store.errors import Unavailable
from tests.support.server import free_port


def test_this_machines_token_is_never_offered_to_another(tmp_path):
    token = keep_token(tmp_path)

    @click.command()
    @remote_options
    def show(remote):
        click.echo(remote.token)

    def token_for(url):
        unset = {"ROUNDBOOK_TOKEN": None, "ROUNDBOOK_ADMIN_TOKEN": None}
        return CliRunner(env=unset).invoke(show, ["--url", url, "--data", str(tmp_path)]).output.strip()

    assert token_for("localhost:8000") == token
    assert token_for("https://results.example.org") == ""
    assert token_for("https://results.example.org/http://localhost") == ""


def test_with_no_service_the_error_says_how_to_start_one():
    with pytest.raises(Refused, match="roundbook serve"):
        Remote(f"http://127.0.0.1:{free_port()}", None).get("/tournaments")


async def test_a_write_whose_outcome_was_unknown_is_sent_again_and_counts_once(one_server, monkeypatch):
    t = await one_server.tournament()
    tournament = await one_server.service.tournaments.get(t.id)
    submit = tournament.submit

    async def committed_but_unanswered(*arguments):
        await submit(*arguments)
        monkeypatch.undo()
        raise Unavailable("database_unavailable", "The connection was lost.")

    monkeypatch.setattr(tournament, "submit", committed_but_unanswered)
    remote = Remote(t.url, t.token)
    ack = await asyncio.to_thread(remote.post, f"/tournaments/{t.id}/commands", {"type": "enter", "name": "Ana"})

    assert ack["position"] == (await t.get())["position"] == 2
    with pytest.raises(Refused, match="no match"):
        await asyncio.to_thread(remote.get, f"/tournaments/{t.id}/matches/9.9")
    remote.close()
