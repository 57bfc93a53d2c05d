"""No process gets, or takes away, another's answer. forking.py does the forking."""

import os
import pathlib
import subprocess
import sys

import pytest

REFUSED = "FAILED_PRECONDITION"


@pytest.mark.parametrize("handlers", [None, "0", "1"])
@pytest.mark.parametrize(
    ("parent", "child", "with_handlers", "without"),
    [
        ("unused", "inherit", "False", "False"),
        ("unused-asyncio", "inherit", "False", "False"),
        ("blocking", "inherit", "False", REFUSED),
        ("blocking", "new", "False", REFUSED),
        ("blocking", "new-asyncio", "False", REFUSED),
        ("busy", "inherit", "False", REFUSED),
        ("stalled", "inherit", REFUSED, REFUSED),
        ("blocking", "close", None, None),
        ("blocking", "drop", None, None),
        ("asyncio", "inherit", REFUSED, REFUSED),
        ("asyncio", "new", REFUSED, REFUSED),
        ("asyncio", "close", None, None),
        ("asyncio", "drop", None, None),
    ],
)
def test_a_child_gets_its_own_answers_or_an_error(
    server, handlers, parent, child, with_handlers, without
):
    environment = {k: v for k, v in os.environ.items() if k != "GRPC_ENABLE_FORK_SUPPORT"}
    if handlers:
        environment["GRPC_ENABLE_FORK_SUPPORT"] = handlers
    program = pathlib.Path(__file__).with_name("forking.py")
    output = subprocess.check_output(
        [sys.executable, program, server.address, parent, child],
        env=environment,
        text=True,
        timeout=120,
    )
    told = without if handlers == "0" else with_handlers
    lines = sorted(output.splitlines())
    assert lines == [f"child {told}"] * (2 if told else 0) + ["parent True"] * 2
