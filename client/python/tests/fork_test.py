"""No process gets, or takes away, another's answer. forking.py does the forking."""

import os
import pathlib
import subprocess
import sys

import pytest

REFUSED = "FAILED_PRECONDITION"


def start(server, parent, child, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "GRPC_ENABLE_FORK_SUPPORT"}
    program = pathlib.Path(__file__).with_name("forking.py")
    return subprocess.Popen(
        [sys.executable, program, server.address, parent, child],
        env=environment | variables,
        stdout=subprocess.PIPE,
        text=True,
    )


def expect(process, told):
    lines = sorted(process.communicate(timeout=120)[0].splitlines())
    assert lines == [f"child {told}"] * (2 if told else 0) + ["parent True"] * 2
    assert process.returncode == 0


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
    variables = {"GRPC_ENABLE_FORK_SUPPORT": handlers} if handlers else {}
    told = without if handlers == "0" else with_handlers
    expect(start(server, parent, child, **variables), told)
