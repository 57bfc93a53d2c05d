"""Counts the test cases of one `bazel test`, given its --build_event_json_file."""

import collections
import json
import pathlib
import sys
import urllib.parse
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree


def outcomes(report: pathlib.Path) -> Iterator[str]:
    """Yields the outcome of each case in a JUnit report."""
    for case in ElementTree.parse(report).iter("testcase"):
        if case.find("failure") is not None or case.find("error") is not None:
            yield "failed"
        elif case.find("skipped") is not None or case.get("status") == "notrun":
            yield "skipped"
        else:
            yield "passed"


def count(events: Iterable[Any]) -> collections.Counter[str]:
    """Adds up the cases of every test target."""
    targets: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    unfinished = set()
    for event in events:
        ((kind, key),) = event["id"].items()
        if kind == "targetConfigured" and "testSize" in event.get("configured", {}):
            unfinished.add(key["label"])
        elif kind == "testSummary" and event.get(kind, {}).get("overallStatus") == "PASSED":
            unfinished.discard(key["label"])
        elif kind == "testResult":
            for output in event.get(kind, {}).get("testActionOutput", []):
                if output["name"] == "test.xml":
                    path = urllib.parse.unquote(urllib.parse.urlparse(output["uri"]).path)
                    targets[key["label"]].update(outcomes(pathlib.Path(path)))
    # A target that did not build, or that failed outside its cases, is one failure.
    for label in unfinished:
        targets[label]["failed"] = max(1, targets[label]["failed"])
    return sum(targets.values(), collections.Counter())


def main() -> int:
    """Prints the totals, and fails unless some cases passed and none failed."""
    lines = pathlib.Path(sys.argv[1]).read_text().splitlines()
    totals = count(map(json.loads, lines))
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    return 0 if totals["passed"] and not totals["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
