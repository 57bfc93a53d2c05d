"""Runs the manual's shell examples against a real server. It needs grpcurl on the PATH."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess

import pytest

from tests.manual.pages import Step, client_calls, examples
from tests.support.server_process import BINARY, ROOT

PAGES = {
    str(path.relative_to(ROOT)): path.read_text()
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}

# The calls that cannot run here. Each leaves out its whole block, which may have no other.
LEFT_OUT = {
    # It runs in a container.
    "pairingctl load --server haproxy:50051 --allow_plaintext --workload mixed --rate 500 "
    "--duration 5m",
}

# All that an example can run besides our own programs, so that none installs or fetches anything.
TOOLS = "basenc cat cmp cut date grep grpcurl head openssl seq sha256sum sleep tail tr wc"

# A page's `sleep` waits for its server, however busy the machine is.
PRELUDE = """
exec 2>&1
set -u -o pipefail
sleep() {
  for _ in {1..3000}; do
    grep -qs 'listening on' "$HOME/server.log" && return
    command sleep 0.02
  done
  cat "$HOME/server.log"
  return 1
}
"""
STARTS_SERVER = re.compile(r"\bpairingd .*&(?!&)", re.DOTALL)
STOP_SERVER = 'for job in $(jobs -p); do kill "$job"; done; wait; : >"$HOME/server.log"\n'
SHOWS_FAILURE = re.compile(r"^(ERROR|false$|pairingctl: )", re.MULTILINE)


def steps_of(page):
    return [
        step
        for steps in examples(page)
        if not any(LEFT_OUT.intersection(client_calls(step.command)) for step in steps)
        for step in steps
    ]


STEPS = {name: steps_of(page) for name, page in PAGES.items()}


def calls_not_run(page, steps):
    run = {call for step in steps for call in client_calls(step.command + (step.shown or ""))}
    return set(client_calls(page)) - run


def install(folder):
    """Makes `folder` look like a checkout after a build, with the PATH's programs in bin/."""
    scripts = {
        "bazelw": '[ "$1" = build ]',
        "bazel-bin/server/pairingd": f'exec "{BINARY}" "$@" 2>"$HOME/server.log"',
    }
    links = {
        "bazel-bin/client": ROOT / "bazel-bin/client",
        "bin/pairingctl": ROOT / "bazel-bin/client/pairingctl",
        "bin/pairingd": folder / "bazel-bin/server/pairingd",
        **{f"bin/{tool}": shutil.which(tool) for tool in TOOLS.split()},
    }
    (folder / "bazel-bin/server").mkdir(parents=True)
    (folder / "bin").mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o700)
    for name, target in links.items():
        assert target, f"{name} is not installed"
        (folder / name).symlink_to(target)


def adapted(command, port):
    """The command as it runs here: on the test's own server, and briefly."""
    addresses = set(re.findall(r"(?i:server|listen)[ =](\S+:\S+)", command))
    if "grpcurl " in command:
        addresses.add(re.search(r" ([\w.-]+:\d+) |$", command)[1])
    assert addresses <= {"127.0.0.1:50051", "localhost:50051"}, f"another server: {command}"
    command = command.replace(":50051", f":{port}")
    if "pairingctl load " in command:
        command = re.sub(r" --(duration|warmup) \S+", "", command)
        command = command.replace("pairingctl load ", "pairingctl load --duration 0.1 --warmup 0 ")
    return STOP_SERVER + command if STARTS_SERVER.search(command) else command


def run(steps, folder):
    """Runs the steps in one shell, and returns the output and exit status of each."""
    install(folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "page.sh").write_text(
        PRELUDE
        + "".join(f"{adapted(step.command, port)}\nprintf '\\0%d\\0' $?\n" for step in steps)
    )
    environment = {
        "HOME": folder,
        "PATH": folder / "bin",
        "XDG_RUNTIME_DIR": folder,
        "PAIRINGD_SERVER": f"127.0.0.1:{port}",
        "PAIRINGD_LISTEN": f"127.0.0.1:{port}",
        "PAIRINGD_METRICS_LISTEN": "",
    }
    with open(folder / "page.out", "wb") as output:
        shell = subprocess.Popen(
            [shutil.which("bash"), "page.sh"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            start_new_session=True,
        )
    try:
        shell.wait(timeout=300)
    finally:
        # Its server is still running.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
    parts = (folder / "page.out").read_text(errors="replace").split("\0")
    assert len(parts) == 2 * len(steps) + 1, f"the shell ended early: {parts[-1]}"
    return zip(parts[:-1:2], map(int, parts[1::2]), strict=True)


def check(steps, folder):
    given = f'source "{ROOT}/tests/manual/given.sh"'
    steps = [Step("pairingd & sleep 1"), Step(given, ""), *steps]
    for step, (output, status) in zip(steps, run(steps, folder), strict=True):
        report = f"{step.command}exited with {status}, and printed:\n{output}"
        # A busy machine may miss an objective for latency.
        if not (status == 1 and "--p99" in step.command):
            assert (status != 0) == bool(SHOWS_FAILURE.search(step.shown or "")), report
        if step.shown is not None:
            # A page cuts long values short, and indents with spaces.
            pattern = re.escape(" ".join(step.shown.split())).replace("…", r"\S*")
            assert re.fullmatch(pattern, " ".join(output.split())), report


@pytest.mark.parametrize("name", [name for name in PAGES if STEPS[name]])
def test_a_page_does_what_it_shows(name, tmp_path):
    check(STEPS[name], tmp_path)


def test_every_call_of_a_client_is_run_or_listed():
    assert set().union(*(calls_not_run(PAGES[name], STEPS[name]) for name in PAGES)) == LEFT_OUT


def test_the_api_page_shows_every_unary_call():
    text = "".join(step.command for step in STEPS["docs/api.md"])
    proto = (ROOT / "proto/pairingd/v1/pairing.proto").read_text()
    assert set(re.findall(r"call (\w+)", text)) == set(re.findall(r"rpc (\w+)\((?!stream)", proto))


@pytest.mark.parametrize(
    "block, complaint",
    [
        ("    pairingctl suites --jsno | cat\n    pairingctl suites\n", "exited with 2"),
        ("    $ pairingctl health\n    NOT_SERVING\n", "printed:\nSERVING"),
        ("```sh\npairingctl health\n```\n\n```\nNOT_SERVING\n```\n", "printed:\nSERVING"),
        ('    pairingctl pair --g1 "$unset" --g2 generator\n', "unbound variable"),
        ("    pairingctl health --server unix:other.sock\n", "another server"),
        ("    docker exec server pairingctl health\n", "command not found"),
    ],
)
def test_a_wrong_example_fails(block, complaint, tmp_path):
    with pytest.raises(AssertionError) as failure:
        check(steps_of(f"Try:\n\n{block}"), tmp_path)
    assert complaint in re.sub(r"\n +", "\n", str(failure.value))


def test_a_call_in_a_block_that_is_not_run_is_noticed():
    page = "Try:\n\n```text\npairingctl health\n```\n"
    assert calls_not_run(page, steps_of(page)) == {"pairingctl health"}
