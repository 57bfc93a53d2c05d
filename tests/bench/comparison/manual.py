"""Writes the manual's tables and chart from the results that are kept for each processor."""

import pathlib
import re

import chart
import tables
from results import Report

RESULTS = "tests/bench/results"
_PAGES = ["README.md", "docs/performance.md", "docs/performance-details.md"]
_CHART = "docs/performance.svg"

# A page asks for a section with <!-- compare KIND REGEX -->, where REGEX chooses the rows.
_SECTION = re.compile(r"(<!-- compare (\w+) ?(\S*) -->\n).*?(?=<!-- /compare -->)", re.DOTALL)
_KINDS = {"machines": tables.machines, "summary": tables.summary, "table": tables.table}


def render(root: pathlib.Path) -> dict[pathlib.Path, str]:
    """What each file should hold. Raises ValueError unless all results are of whole runs."""
    reports = []
    for path in sorted((root / RESULTS).glob("*.json")):
        reports.append(report := Report.read(path))
        if [row.name for row in report.rows] != report.machine.get("rows"):
            raise ValueError(f"--docs needs every row, and {path} has only some")
    if not reports:
        raise ValueError(f"--docs needs results in {RESULTS}")

    def section(match: re.Match[str]) -> str:
        return match[1] + _KINDS[match[2]](reports, match[3])

    pages = {root / page: (root / page).read_text(encoding="utf-8") for page in _PAGES}
    files = {path: _SECTION.sub(section, text) for path, text in pages.items()}
    return files | {root / _CHART: chart.svg(reports)}
