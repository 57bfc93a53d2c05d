"""Counts test cases over several runs of `bazel test`. A case that runs again counts once.

count_tests.py add TALLY EVENTS   adds the run whose --build_event_json_file is EVENTS
count_tests.py junit TALLY FILE   adds the JUnit report of a run outside Bazel
count_tests.py go TALLY FILE      adds the output of `go test -json`, and prints that of failures
count_tests.py report TALLY       lists what was skipped, and then the totals
"""

import collections
import json
import pathlib
import sys
import urllib.parse
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

# Of two outcomes of one case, the later in this list stands.
OUTCOMES = ["skipped", "passed", "failed"]

# By target and then by case: the outcome, and the reason for a skip.
Tally = dict[str, dict[str, tuple[str, str]]]


def cases(report: pathlib.Path) -> Iterator[tuple[str, str, str]]:
    """Yields the name, outcome and reason of each case in a JUnit report."""
    for case in ElementTree.parse(report).iter("testcase"):
        name = f"{case.get('classname')}.{case.get('name')}"
        skip = case.find("skipped")
        if case.find("failure") is not None or case.find("error") is not None:
            yield name, "failed", ""
        elif skip is not None:
            # GoogleTest puts the file and line first.
            yield name, "skipped", skip.get("message", "").strip().rpartition("\n")[2]
        elif case.get("status") == "notrun":
            yield name, "skipped", "disabled"
        else:
            yield name, "passed", ""


def add(tally: Tally, events: Iterable[Any]) -> None:
    """Adds the cases of every test target."""
    unfinished = set()
    for event in events:
        ((kind, key),) = event["id"].items()
        if kind == "targetConfigured" and "testSize" in event.get("configured", {}):
            unfinished.add(key["label"])
        elif kind == "testSummary" and event.get(kind, {}).get("overallStatus") == "PASSED":
            unfinished.discard(key["label"])
        elif kind == "targetCompleted" and event.get("aborted", {}).get("reason") == "SKIPPED":
            unfinished.discard(key["label"])  # It is for another processor.
        elif kind == "testResult":
            target = tally.setdefault(key["label"], {})
            for output in event.get(kind, {}).get("testActionOutput", []):
                if output["name"] != "test.xml":
                    continue
                path = urllib.parse.unquote(urllib.parse.urlparse(output["uri"]).path)
                for name, outcome, reason in cases(pathlib.Path(path)):
                    before = target.get(name, (outcome, reason))[0]
                    if OUTCOMES.index(outcome) >= OUTCOMES.index(before):
                        target[name] = outcome, reason
    # A target that did not build, or that failed outside its cases, is one failure.
    for label in unfinished:
        target = tally.setdefault(label, {})
        if all(outcome != "failed" for outcome, _ in target.values()):
            target[""] = "failed", ""


def go_cases(events: Iterable[Any]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yields each test's name, outcome and reason. A package counts only if it fails."""
    outcomes = {"pass": "passed", "fail": "failed", "skip": "skipped"}
    outputs = collections.defaultdict(list)
    for event in events:
        name = f"{event.get('Package')}.{event.get('Test', '')}"
        outputs[name].append(event.get("Output", ""))
        outcome = outcomes.get(event["Action"])
        if outcome == "failed" or event["Action"] == "build-fail":
            print("".join(outputs[name]), end="")
        if outcome == "failed" or (outcome and "Test" in event):
            # A skip's reason comes just before its verdict, after its file and line.
            reason = outputs[name][-3].partition(": ")[2].strip() if outcome == "skipped" else ""
            yield name, (outcome, reason)


def report(tally: Tally) -> bool:
    """Prints the skips and the totals. Returns whether no case failed, and not all were skipped."""
    totals: collections.Counter[str] = collections.Counter()
    for label, target in sorted(tally.items()):
        totals.update(outcome for outcome, _ in target.values())
        skips = collections.Counter(why for outcome, why in target.values() if outcome == "skipped")
        for reason, count in skips.items():
            print(f"SKIPPED {count} in {label}: {reason or 'no reason given'}")
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    return not totals["failed"] and (totals["passed"] > 0 or not tally)


def main(command: str, tally_file: pathlib.Path, *files: pathlib.Path) -> bool:
    """Runs one command, and returns whether it succeeded."""
    tally: Tally = json.loads(tally_file.read_text()) if tally_file.exists() else {}
    if command == "report":
        return report(tally)
    for file in files:
        if command == "junit":
            tally[file.stem] = {name: (outcome, why) for name, outcome, why in cases(file)}
        elif command == "go":
            tally[file.stem] = dict(go_cases(map(json.loads, file.read_text().splitlines())))
        else:
            add(tally, map(json.loads, file.read_text().splitlines()))
    tally_file.write_text(json.dumps(tally))
    return True


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("add", "junit", "go", "report"):
        sys.exit(__doc__)
    sys.exit(0 if main(sys.argv[1], *map(pathlib.Path, sys.argv[2:])) else 1)
