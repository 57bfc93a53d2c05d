#!/usr/bin/env python3
"""Measures the figures of docs/load-testing.md, on a server of its own, in about 45 seconds."""

import argparse
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/load-testing.md"
TRAFFIC = [
    "--workload pair",
    "--workload check",
    "--workload blind",
    "--workload blind --cache bypass",
    "--workload mixed",
]
LOADS = {
    "500 unary calls a second": "--rate 500",
    "64 unary callers": "--concurrency 64",
    "batches of 64": "--batch 64 --concurrency 4",
}

Report = dict[str, Any]


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def start_load(self, options: str) -> subprocess.Popen[str]:
        tool = [str(ROOT / "bazel-bin/client/pairingctl"), "load", "--server", self.address]
        words = [*tool, "--json", "--warmup", "0", "--verify", "8", *options.split()]
        return subprocess.Popen(words, stdout=subprocess.PIPE, text=True)


@contextmanager
def serve() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        address = f"unix:{folder}/socket"
        flags = [f"--listen={address}", "--metrics_listen=", "--workers=1"]
        words = [str(ROOT / "bazel-bin/server/pairingd"), *flags]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
            try:
                if not any("listening on" in line for line in process.stderr or []):
                    raise SystemExit("the server did not start")
                yield Server(process, address)
            finally:
                process.kill()


def finish(tool: subprocess.Popen[str]) -> Report:
    output = tool.communicate()[0]
    if tool.returncode != 0:
        raise SystemExit(f"pairingctl load exited with {tool.returncode}")
    report: Report = json.loads(output)
    if report["errors"]:
        raise SystemExit(f"calls failed: {report['errors']}")
    return report


def costs(server: Server, options: str, seconds: float) -> tuple[float, float]:
    """The microseconds of CPU time for a result, in the server and in the tool."""
    before = server.cpu_seconds()
    report = finish(server.start_load(f"{options} --duration {seconds}"))
    scale = 1e6 / report["results"]
    return (server.cpu_seconds() - before) * scale, report["tool"]["cpu_seconds"] * scale


def cost_table(server: Server, seconds: float) -> list[str]:
    # Gives each base its table.
    finish(server.start_load("--workload blind --exponents 64 --concurrency 8 --duration 2"))
    lines = [
        f"| traffic | {' | '.join(LOADS)} |",
        "| --- |" + " ---: |" * len(LOADS),
    ]
    for traffic in TRAFFIC:
        cells = [costs(server, f"{traffic} {load}", seconds) for load in LOADS.values()]
        figures = " | ".join(f"{served:,.0f} ({sent:,.0f})" for served, sent in cells)
        lines.append(f"| `{traffic}` | {figures} |")
    return lines


def pause(server: Server) -> str:
    tool = server.start_load("--rate 500 --duration 10")
    time.sleep(4)
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    server.process.send_signal(signal.SIGCONT)
    report = finish(tool)
    return (
        f"The kernel is `{report['kernel']}`.\n"
        "With that server paused for 2 s of `--rate 500 --duration 10s`, "
        f"p99 was {report['latency_seconds']['p99']:.2f} s."
    )


def machine() -> str:
    # Only on x86 does Linux name the model.
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    model = models[0] if models else os.uname().machine
    return (
        f"{model}, {os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f} "
        "at the start."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each figure of the table")
    parser.add_argument("--docs", action="store_true", help="also rewrite them in the page")
    parser.add_argument("--no_build", action="store_true", help="use what Bazel built last")
    arguments = parser.parse_args()
    if not arguments.no_build:
        targets = ["//server:pairingd", "//client:pairingctl"]
        subprocess.run(["./bazelw", "build", *targets], cwd=ROOT, check=True)

    heading = machine()
    with serve() as server:
        lines = [*cost_table(server, arguments.seconds), "", heading, pause(server)]
    text = "\n".join(lines)
    print(text)
    if arguments.docs:
        before, _, after = re.split(
            r"(?s)(?<=<!-- sizing -->\n)(.*)(?=\n<!-- /sizing)", PAGE.read_text()
        )
        PAGE.write_text(before + text + after)


if __name__ == "__main__":
    main()
