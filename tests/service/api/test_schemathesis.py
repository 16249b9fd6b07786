"""Requests generated from the OpenAPI document: none may meet a fault, and every answer must fit the document.

It runs only with `--long`. For a deeper search,
set SCHEMATHESIS_EXAMPLES=50 and SCHEMATHESIS_PHASES=examples,coverage,fuzzing.
"""

import asyncio
import json
import os
import sys

import pytest

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "2"))
PHASES = os.environ.get("SCHEMATHESIS_PHASES", "fuzzing")
LEFT_OUT = "delete_tournament" if EXAMPLES > 2 else "delete_tournament|simulate"  # a simulation takes seconds
LEFT_OUT += "|set_mirror|take_over"  # These would call whatever address was generated.
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.timeout(3600)
@pytest.mark.long
async def test_no_generated_request_meets_a_fault_or_gets_an_undocumented_answer(start_server, tmp_path):
    server = await start_server(max_failed_sign_ins=100_000)
    t = await server.tournament(entrants=7)
    await t.play_round()
    await t.start_round()
    await t.do("publish_standings")
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [parameters]
        "path.t" = {json.dumps(t.id)}
        "path.n" = "1"
        "path.entrant" = "ana"
        "query.a" = "bo"
        "query.min_position" = 1

        [checks.not_a_server_error]
        expected-statuses = ["2xx", "3xx", "4xx"]
        """,
        encoding="utf-8",
    )

    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json", "--url", server.url),
        *("--header", f"Authorization: Bearer {server.token}", "--checks", CHECKS, "--phases", PHASES),
        *("--max-examples", str(EXAMPLES), "--seed", "1", "--no-shrink", "--suppress-health-check", "all"),
        *("--exclude-operation-id-regex", LEFT_OUT, "--continue-on-failure", "--no-color"),
        *("--request-timeout", "120"),
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "*", "PYTHONUTF8": "1"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    report = (await process.communicate())[0].decode()

    assert process.returncode == 0, report
    assert "passed" in report, report
