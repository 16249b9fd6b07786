"""What an archive proves: any changed, dropped or swapped line is caught, and a resealed one by a receipt."""

import json
import random
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from roundbook.domain.catalog import PRESETS
from roundbook.service.cli.main import main
from roundbook.service.store import archive, chain, codec
from roundbook.service.store.chain import Broken
from tests.support.chance import history_of
from tests.support.needs import ROOT
from tests.support.playing import Play

UUID = "6f1c1e0a-8a44-4a52-9c0e-3d7b1f5e2a10"


def sealed(recorded, uuid=UUID):
    return archive.write("night", uuid, codec.seal(uuid, recorded))


def caught(lines):
    with pytest.raises(Broken) as failure:
        archive.read(b"\n".join(lines))
    return failure.value.position


def changed(line, chance):
    """The line with one letter or digit made another."""
    at = chance.choice([found.start() for found in re.finditer(rb"[0-9a-z]", line)])
    return line[:at] + (b"7" if line[at : at + 1] != b"7" else b"1") + line[at + 1 :]


@pytest.fixture
def night():
    play = Play(entrants=["ana", "bo", "cy", "di"])
    play.pair()
    play.results("1-0", "1/2-1/2")
    play.do("finish")
    return play.history.recorded


@pytest.fixture
def run(tmp_path):
    def command(name, content, *arguments):
        (tmp_path / "night.jsonl").write_bytes(content)
        return CliRunner().invoke(main, [name, str(tmp_path / "night.jsonl"), *arguments])

    return command


@pytest.mark.parametrize("preset", PRESETS)
def test_any_one_changed_dropped_or_swapped_line_is_caught_at_its_position(preset):
    history, chance = history_of(preset, 0), random.Random(preset)
    lines = sealed(history.recorded).splitlines()
    assert archive.read(b"\n".join(lines)).history.state == history.state
    for at in {0, 1, len(lines) - 2, len(lines) - 1, *chance.sample(range(len(lines)), 8)}:
        found = [caught(lines[:at] + lines[at + 1 :])]
        if at + 1 < len(lines):
            found.append(caught([*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]))
        if at:  # a header whose version is raised is a newer format, not damage
            found.append(caught([*lines[:at], changed(lines[at], chance), *lines[at + 1 :]]))
        assert set(found) == {max(at, 1)} or at == len(lines) - 1


@pytest.mark.parametrize("preset", PRESETS)
def test_a_tail_cut_off_and_resealed_is_caught_by_a_later_receipt(preset):
    records = codec.seal(UUID, history_of(preset, 0).recorded)
    shortened = archive.read(archive.write("night", UUID, records[:-3]))
    assert chain.check_receipt(shortened.records, chain.receipt(records[-4])) == len(records) - 3
    with pytest.raises(Broken, match="cut short"):
        chain.check_receipt(shortened.records, chain.receipt(records[-2]))


def test_each_kind_of_damage_fails_with_its_cause(night, run):
    whole = sealed(night)
    lines, other = whole.splitlines(keepends=True), sealed(night, UUID.replace("6", "7")).splitlines(keepends=True)
    nameless = json.dumps(json.loads(lines[2]) | {"details": None, "details_salt": None}).encode() + b"\n"
    for content, status, words in (
        (whole.replace(b"1-0", b"0-1"), 1, "Position 8: the hash does not match"),
        (whole.replace(b"Player bo", b"Player Bo"), 1, "Position 3: the personal details were altered"),
        (b"".join([*lines[:2], nameless, *lines[3:]]), 1, "Position 2: the personal details are missing"),
        (whole.replace(b'"id":"night"', b'"id":"day"'), 1, "the trailer does not match"),
        (whole.replace(UUID.encode(), UUID[::-1].encode()), 1, "Position 1"),
        (b"".join(lines[:6]), 1, "cut short"),
        (whole[:-700], 1, "cut short"),
        (b"".join(lines[:5] + other[5:]), 1, "Position 5: the hash does not match, so the event was altered or comes"),
        (whole + whole, 1, "joined to another"),
        (whole.replace(b'"version":1,"id"', b'"version":2,"id"'), 2, "Upgrade roundbook"),
        (b"012 A chess report\n", 2, "not a roundbook archive"),
    ):
        result = run("verify", content)
        assert (result.exit_code, words in result.output) == (status, True), result.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_saved_on_windows_is_the_same_archive(night, run, encoding):
    whole = sealed(night)
    saved = whole.decode().replace("\n", "\r\n").encode(encoding)
    assert run("verify", saved).stdout == run("verify", whole).stdout != ""


def test_a_rewritten_chain_verifies_alone_but_not_against_a_receipt(night, run):
    kept = archive.read(whole := sealed(night)).receipt(9)
    assert run("verify", whole, "--receipt", kept.upper()).exit_code == 0
    forged = [replace(e, event=replace(e.event, result="0-1")) if e.stamp.position == 8 else e for e in night[:9]]
    assert run("verify", sealed(forged)).exit_code == 0
    result = run("verify", sealed(forged), "--receipt", kept)
    assert (result.exit_code, "rewritten" in result.output) == (1, True)
    assert run("verify", whole, "--receipt", "nonsense").exit_code == 2


def test_a_publication_that_this_release_ranks_differently_is_told_apart_from_damage(night, run):
    posted = night[-1].event
    wrong = replace(posted, release="0.0.9", rows=(replace(posted.rows[0], rank=2), *posted.rows[1:]))
    result = run("verify", sealed([*night[:-1], replace(night[-1], event=wrong)]))
    assert result.exit_code == 3
    assert "Release 0.0.9 posted it, and it has Player bo in place 2" in result.output


def test_a_sound_chain_of_senseless_events_is_refused(night):
    senseless = [replace(e, event=replace(e.event, match="9.9")) if e.stamp.position == 8 else e for e in night]
    assert caught([sealed(senseless)]) == 8


def test_the_script_in_the_manual_checks_a_chain(night, tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/archive.md").read_text(encoding="utf-8"), re.DOTALL)
    whole, path = sealed(night), tmp_path / "night.jsonl"

    def check(content):
        path.write_bytes(content)
        return subprocess.run([sys.executable, "-IS", "-c", script, path], capture_output=True, text=True, check=False)

    assert check(whole).stdout.strip() == archive.read(whole).receipt(len(night))
    assert check(whole.replace(b"1-0", b"0-1")).stderr.strip() == "position 8 is wrong"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["why", "ana", "Player bo"], "Player bo is above Player ana on Points, 1 to 0."),
        (["why", "cy", "4", "--tiebreaks", "seed"], "Player cy is above Player di on Seed"),
        (["why", "ana", "bo", "--at", "7"], "share place 1"),
        (["why-paired", "ana", "1"], "Player bo has White"),
        (["diff", "7", "8"], "Player bo: place 1, score 0 -> 1  #8"),
        (["what-if", "--result", "1.1", "0-1"], "Player ana: place 4 -> 1, score 0 -> 1"),
        (["what-if", '{"type": "adjust_score", "entrant": "cy", "points": 1, "reason": "x"}'], "cy: place 2 -> 1"),
        (["log", "--table", "2", "--official", "Organiser"], "Match 1.2: Player di and Player cy drew"),
        (["ranks", "ana"], "place 4, score 0"),
        (["standings", "--format", "csv"], "Player bo"),
    ],
)
def test_the_audit_works_on_an_archive_at_the_command_line(night, run, command, words):
    result = run(command[0], sealed(night), *command[1:])
    assert (result.exit_code, words in result.output) == (0, True), (result.output, result.exception)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["why", "Player", "bo"], "fits several entrants"),
        (["why", "ana", "bo", "--at", "99"], "the log runs from 1 to 11"),
        (["what-if", "--result", "1.1", "2-0"], "not a chess result"),
        (["diff", "9", "8"], "Name the earlier one first"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(night, run, command, words):
    result = run(command[0], sealed(night), *command[1:])
    assert (result.exit_code, words in result.output) == (2, True), result.output
