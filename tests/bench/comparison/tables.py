"""The comparison as text: a table for the terminal, and those of the manual."""

import re
from collections.abc import Iterable
from typing import Any

from results import Report, Row, Side, figure

_HEADINGS = ["pairingd", "against", "ratio", "spread", "target", "verdict", "also measured"]
_LINE = "{:30} {:>10}  {:29} {:>6} {:>13} {:>7}  {:9} {}"


def target(row: Row) -> str:
    return "" if row.bound is None else f"≥ {row.bound:.3g}"


def library(side: Side) -> str:
    """Its name without a version."""
    return re.sub(r" [\d.]+$", "", side.name)


def _amount(side: Side, row: Row) -> str:
    """All of a row's times have one unit."""
    least = min(row.shown(each) for each in row.sides)
    if row.unit == "µs" and least < 1:
        return f"{figure(1000 * row.shown(side))} ns"
    if row.unit == "µs" and least >= 1000:
        return f"{figure(row.shown(side) / 1000)} ms"
    return f"{figure(row.shown(side))} {row.unit}"


def _cells(row: Row) -> list[str]:
    if not row.sides:
        return ["", "", "", "", target(row), row.verdict, ""]

    def named(side: Side) -> str:
        return f"{library(side)}, {_amount(side, row)}"

    return [
        _amount(row.own, row),
        named(row.yardstick),
        figure(row.ratio),
        "–".join(map(figure, row.spread)) if len(row.own.figures) > 1 else "",
        target(row),
        row.verdict,
        "; ".join(map(named, row.others)),
    ]


def heading_line() -> str:
    return _LINE.format("row", *_HEADINGS)


def row_line(row: Row) -> str:
    return _LINE.format(row.name, *(cell.replace("`", "") for cell in _cells(row))).rstrip()


def describe(machine: dict[str, Any]) -> str:
    text = f"{machine['processor']}, {machine['cores']} cores at {machine['gigahertz']:.1f} GHz."
    if ifma := machine["ifma_per_nanosecond"]:
        text += (
            f" A core issues {figure(ifma)} 512-bit IFMA instructions a nanosecond,"
            f" or {ifma / machine['gigahertz']:.1f} a cycle."
        )
    return (
        text + f"\nRounds: {machine['rounds']}. Load average at the start: {machine['load']:.1f}."
    )


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |\n"


def _short_name(row: Row) -> str:
    return row.name.partition("/")[2]


def machines(reports: list[Report], _pattern: str) -> str:
    """A list of the processors, and of how each was measured."""
    text = ""
    for report in reports:
        sides = (side for row in report.rows for side in row.sides)
        peers = {side.name.removeprefix("tuned ") for side in sides if library(side) != side.name}
        lines = [
            *describe(report.machine).splitlines(),
            f"The peers are {', '.join(sorted(peers, key=str.lower))}.",
            *report.machine.get("notes", []),
        ]
        text += f"- **{report.processor}**: " + "\n  ".join(lines) + "\n"
    return text


def table(reports: list[Report], pattern: str) -> str:
    """Every figure of the matching rows, and then the names of those that have none."""
    text = _line(["work", *_HEADINGS, "row"])
    text += _line(["---", "---:", "---", "---:", "---:", "---:", "---", "---", "---"])
    gaps = ""
    for report in reports:
        for kernel, rows in report.by_kernel(pattern).items():
            title = f"{report.processor}, `{kernel}`"
            if measured := [row for row in rows if row.sides]:
                text += _line([f"**{title}**"] + [""] * (len(_HEADINGS) + 1))
            for row in measured:
                cells = ["**missed**" if cell == "missed" else cell for cell in _cells(row)]
                text += _line([row.work, *cells, f"`{_short_name(row)}`"])
            if missing := [f"`{_short_name(r)}` {target(r)}".strip() for r in rows if not r.sides]:
                heading = f"These rows, given with their targets, have no figure on {title}:"
                gaps += f"\n{heading}\n{', '.join(missing)}.\n"
    return text + gaps


def summary(reports: list[Report], pattern: str) -> str:
    """The ratios of the matching rows, with a column for each processor and kernel."""
    columns = {
        f"{report.processor}, `{kernel}`": {_short_name(row): row for row in rows}
        for report in reports
        for kernel, rows in report.by_kernel(pattern).items()
    }
    measured = {name: row for rows in columns.values() for name, row in rows.items() if row.sides}

    def cell(row: Row | None) -> str:
        return "" if row is None else figure(row.ratio) if row.sides else "not measured"

    text = _line(["work", "against", *columns]) + _line(["---", "---"] + ["---:"] * len(columns))
    for name, row in measured.items():
        ratios = (cell(rows.get(name)) for rows in columns.values())
        text += _line([row.work, library(row.yardstick), *ratios])
    return text
