"""Runs pairingd and its peers in turn on the same operands, and sets the ratios against targets.

The first run installs and builds the peers. The status is 1 if two results disagree or anything
fails, and 0 otherwise, even if a target is missed.
"""

import argparse
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import manual
import tables
from results import Report, Row

ROOT = pathlib.Path(__file__).resolve().parents[3]
MEASURE = ROOT / "bazel-bin/tests/bench/comparison/measure"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/compare", description=__doc__)
    add = parser.add_argument
    add("--rows", default="", metavar="REGEX", help="only matching rows, as in avx2/job")
    add("--list", action="store_true", help="print the rows' names, and stop")
    add("--rounds", type=int, default=7, help="turns for each side (default %(default)s)")
    add("--seconds", type=float, default=0.1, help="the shortest turn (default %(default)s)")
    add("--json", type=pathlib.Path, metavar="FILE", help="write every figure here too")
    add("--docs", action="store_true", help=f"only rewrite the manual from {manual.RESULTS}")
    add("--replay", type=pathlib.Path, metavar="FILE", help="report what --json wrote earlier")
    add("--suites", metavar="LIST", help="build only these, and skip the rows of others")
    add("--no_build", action="store_true", help="use what Bazel built last")
    options = parser.parse_args()
    if options.rounds < 1 or not 0 <= options.seconds <= 60:
        parser.error("--rounds must be positive, and --seconds from 0 to 60")
    if options.docs and (options.rows or options.json or options.replay):
        parser.error(f"--docs measures nothing: first write to {manual.RESULTS} with --json")
    if options.json and not options.json.parent.is_dir():
        parser.error(f"--json: there is no folder {options.json.parent}")
    try:
        re.compile(options.rows)
    except re.error as error:
        parser.error(f"--rows: {error}")
    return options


def build(suites: str | None) -> None:
    command = [str(ROOT / "bazelw"), "build", "--show_result=0", "//tests/bench/comparison:measure"]
    if suites:
        command.append(f"--suites={suites}")
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("compare: the build failed")


def measure(*arguments: str) -> Iterator[dict[str, Any]]:
    """Yields what the measuring program prints, as it comes."""
    with (
        tempfile.TemporaryDirectory() as sockets,
        subprocess.Popen(
            [MEASURE, *arguments],
            cwd=f"{MEASURE}.runfiles/_main",
            env=os.environ | {"TMPDIR": sockets},
            stdout=subprocess.PIPE,
        ) as process,
    ):
        yield from map(json.loads, process.stdout or ())
    if process.returncode:
        sys.exit("compare: the measurement failed")


def processor() -> str:
    info = pathlib.Path("/proc/cpuinfo").read_text()
    field = dict(re.findall(r"^(.*?)\s*: (.*)$", info, re.MULTILINE))
    virtual = ", virtual" if "hypervisor" in field["flags"].split() else ""
    return f"{field['model name']} (family {field['cpu family']}, model {field['model']}{virtual})"


def select(names: list[str], options: argparse.Namespace) -> list[str]:
    chosen = [name for name in names if re.search(options.rows, name)]
    if not chosen:
        sys.exit(f"compare: no row matches {options.rows}. The rows are: {' '.join(names)}")
    if options.list:
        print(*chosen, sep="\n")
        sys.exit()
    return chosen


def run(options: argparse.Namespace) -> tuple[dict[str, Any], Iterator[Row]]:
    if not options.no_build:
        build(options.suites)
    (machine,) = measure()
    names = select(machine["rows"], options)
    machine |= {"processor": processor(), "cores": len(os.sched_getaffinity(0))}
    machine |= {"load": os.getloadavg()[0], "rounds": options.rounds}
    return machine, map(Row.parse, measure(str(options.rounds), str(options.seconds), *names))


def replay(options: argparse.Namespace) -> tuple[dict[str, Any], Iterator[Row]]:
    report = Report.read(options.replay)
    names = select([row.name for row in report.rows], options)
    return report.machine, (row for row in report.rows if row.name in names)


def main() -> None:
    options = parse_options()
    if options.docs:
        for path, text in manual.render(ROOT).items():
            path.write_text(text, encoding="utf-8")
        return
    machine, arriving = replay(options) if options.replay else run(options)
    print(tables.describe(machine), tables.heading_line(), sep="\n\n", flush=True)
    rows = []
    for row in arriving:
        print(tables.row_line(row), flush=True)
        rows.append(row)
    if options.json:
        Report("", machine, rows).write(options.json)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
