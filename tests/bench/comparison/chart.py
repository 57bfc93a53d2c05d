"""The speedups over other libraries, as an SVG bar chart on a logarithmic scale."""

import html
import math

from results import Report, Row, figure
from tables import library

_WIDTH, _TOP, _PITCH = 900, 66, 22
_LABELS, _AXIS_LEFT, _AXIS_RIGHT, _FIGURES = 326, 338, 740, 790
_INK, _FAINT, _GRID, _MET, _MISSED = "#1f2328", "#59636e", "#d8dee4", "#4c8ed9", "#e8923c"


def _text(x: float, y: float, text: str, anchor: str = "start", fill: str = _INK) -> str:
    place = f'x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{html.escape(text)}</text>'


def _box(x1: float, x2: float, y: float, height: float, fill: str) -> str:
    """From x1 to x2, centred on y."""
    size = f'width="{abs(x2 - x1):.1f}" height="{height:g}"'
    return f'<rect x="{min(x1, x2):.1f}" y="{y - height / 2:g}" {size} fill="{fill}"/>'


def _legend(y: float) -> list[str]:
    x = _AXIS_LEFT
    return [
        _box(x, x + 14, y, 12, _MET),
        _text(x + 20, y, "measured", fill=_FAINT),
        _box(x + 104, x + 118, y, 12, _MISSED),
        _text(x + 124, y, "short of its target", fill=_FAINT),
        _box(x + 256, x + 258, y, 16, _INK),
        _text(x + 266, y, "target", fill=_FAINT),
    ]


def _lines(reports: list[Report]) -> list[str | Row]:
    """Headings, and under each its rows. A processor appears with its fastest kernel."""
    lines: list[str | Row] = []
    for pattern, what in [("/job/", "whole jobs, with the client"), ("/batch/", "server alone")]:
        for report in reports:
            for kernel, rows in list(report.by_kernel(pattern).items())[:1]:
                if measured := [row for row in rows if row.sides]:
                    lines += [f"{report.processor}, {kernel}: {what}", *measured]
    return lines


def svg(reports: list[Report]) -> str:
    lines = _lines(reports)
    rows = [line for line in lines if isinstance(line, Row)]
    values = [1.0, 2.0] + [row.ratio for row in rows] + [row.bound for row in rows if row.bound]
    least, most = min(values), max(values)
    bottom = _TOP + _PITCH * len(lines)

    def x(value: float) -> float:
        share = math.log(value / least) / math.log(most / least)
        return _AXIS_LEFT + share * (_AXIS_RIGHT - _AXIS_LEFT)

    title = "How many times as fast pairingd is as a library, on one core"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 36}"'
        f' width="{_WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="13">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="#ffffff"/>',
        f'<g font-size="16" font-weight="bold">{_text(_WIDTH / 2, 22, title, "middle")}</g>',
        *_legend(50),
    ]
    for tick in (digit * 10.0**power for power in range(-1, 4) for digit in (1, 2, 5)):
        if least <= tick <= most:
            colour = _FAINT if tick == 1 else _GRID
            parts.append(_box(x(tick), x(tick) + 1, (_TOP + bottom) / 2, bottom - _TOP, colour))
            parts.append(_text(x(tick), bottom + 14, f"{tick:g}×", "middle", _FAINT))
    for index, row in enumerate(lines):
        y = _TOP + _PITCH * (index + 0.5)
        if isinstance(row, str):
            parts.append(f'<g font-weight="bold">{_text(_LABELS, y, row, "end")}</g>')
            continue
        parts += [
            _text(_LABELS, y, row.work.replace("`", ""), "end"),
            _box(x(1), x(row.ratio), y, 12, _MISSED if row.verdict == "missed" else _MET),
            _text(_FIGURES, y, f"{figure(row.ratio)}×", "end"),
            _text(_FIGURES + 6, y, library(row.yardstick), fill=_FAINT),
        ]
        if row.bound:
            parts.append(_box(x(row.bound) - 1, x(row.bound) + 1, y, 18, _INK))
    return "\n".join([*parts, "</svg>\n"])
