"""What a row's rounds amount to: a ratio, its spread and a verdict."""

import dataclasses
import json
import math
import pathlib
import re
import statistics
from typing import Any


@dataclasses.dataclass(frozen=True)
class Side:
    """One contestant's figure in each round. Lower is better."""

    name: str
    aside: bool  # Reported, but not what the target concerns.
    figures: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.figures)


@dataclasses.dataclass(frozen=True)
class Row:
    """A row as `measure` prints it. row.h explains the fields."""

    name: str
    work: str
    unit: str
    bound: float | None
    sides: list[Side]  # Empty if the row was not measured.

    @staticmethod
    def parse(fields: dict[str, Any]) -> "Row":
        """Takes a line of `measure`, or the result of to_json."""
        row = {field.name: fields[field.name] for field in dataclasses.fields(Row)}
        row["sides"] = [Side(**side) for side in row["sides"]]
        return Row(**row)

    @property
    def kernel(self) -> str:
        return self.name.partition("/")[0]

    @property
    def own(self) -> Side:
        return self.sides[0]

    @property
    def yardstick(self) -> Side:
        return min((s for s in self.sides[1:] if not s.aside), key=lambda s: s.median)

    @property
    def others(self) -> list[Side]:
        return [side for side in self.sides[1:] if side is not self.yardstick]

    @property
    def _ratios(self) -> list[float]:
        pairs = zip(self.yardstick.figures, self.own.figures, strict=True)
        return [_divide(a, b) for a, b in pairs]

    @property
    def ratio(self) -> float:
        """The median of the rounds' own ratios, since a machine's speed drifts. More is better."""
        return statistics.median_low(self._ratios)

    def shown(self, side: Side) -> float:
        """The side's figure in the round that gave the ratio."""
        return side.figures[self._ratios.index(self.ratio)]

    @property
    def spread(self) -> tuple[float, float]:
        """The range of the rounds' ratios, without the lowest and the highest quarter."""
        ratios = sorted(self._ratios)
        quarter = len(ratios) // 4
        return ratios[quarter], ratios[-1 - quarter]

    @property
    def verdict(self) -> str:
        if not self.sides:
            return "skipped"
        if self.bound is None:
            return "no target"
        return "met" if self.ratio >= self.bound else "missed"

    def to_json(self) -> dict[str, Any]:
        fields = dataclasses.asdict(self) | {"verdict": self.verdict}
        if self.sides:
            fields |= {"yardstick": self.yardstick.name, "ratio": self.ratio, "spread": self.spread}
        return fields


@dataclasses.dataclass(frozen=True)
class Report:
    """A run on one processor, as --json writes it."""

    processor: str  # From the file's name: zen-3.json is for Zen 3.
    machine: dict[str, Any]
    rows: list[Row]

    @staticmethod
    def read(path: pathlib.Path) -> "Report":
        """Raises ValueError for any other file."""
        try:
            fields = json.loads(path.read_bytes())
            rows = [Row.parse(row) for row in fields["rows"]]
            machine = dict(fields["machine"])
            machine |= {name: float(machine[name]) for name in ("gigahertz", "load")}
            return Report(path.stem.replace("-", " ").title(), machine, rows)
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{path} is not what --json writes") from None

    def write(self, path: pathlib.Path) -> None:
        rows = ",\n".join(json.dumps(row.to_json(), ensure_ascii=False) for row in self.rows)
        text = f'{{"machine": {json.dumps(self.machine)},\n"rows": [\n{rows}\n]}}\n'
        path.write_text(text, encoding="utf-8")

    def by_kernel(self, pattern: str) -> dict[str, list[Row]]:
        """The rows whose names match, fastest kernel first."""
        kernels: dict[str, list[Row]] = {}
        for row in self.rows:
            if re.search(pattern, row.name):
                kernels.setdefault(row.kernel, []).append(row)
        return kernels


def _divide(a: float, b: float) -> float:
    """A load can be too small to add a page of memory. It then counts as a thousandth of a unit."""
    return a / (b or 1e-3)


def figure(value: float) -> str:
    """At least three significant digits, and no exponent."""
    magnitude = math.floor(math.log10(float(f"{value:.3g}"))) if value > 0 else 2
    return f"{value:,.{max(0, 2 - magnitude)}f}"
