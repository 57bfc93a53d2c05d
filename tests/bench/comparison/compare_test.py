"""Tests of tests/bench/compare. Those that measure need its build, and assert no time."""

import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest
from xml.etree import ElementTree

import chart
import compare
import manual
import tables
from results import Report, Row, Side, figure


def make_row(bound: float | None, *sides: Side) -> Row:
    return Row("avx2/job/b", "`A` & B", "µs", bound, list(sides))


def command(*arguments: str) -> subprocess.CompletedProcess[str]:
    program = compare.ROOT / "tests/bench/compare"
    return subprocess.run([program, "--no_build", *arguments], capture_output=True, text=True)


class ResultsTest(unittest.TestCase):
    own = Side("pairingd", False, [1, 2, 1, 4, 1])
    slow = Side("slow 1.0", False, [50] * 5)
    fast = Side("fast 2.1", False, [5, 12, 7, 4, 20])
    aside = Side("aside 3", True, [0.5] * 5)

    def test_the_ratio_is_that_of_the_times_shown(self) -> None:
        row = make_row(6, self.own, self.slow, self.fast, self.aside)
        self.assertEqual((row.ratio, row.spread), (6, (5, 7)))
        self.assertEqual(row.others, [self.slow, self.aside])
        self.assertRegex(tables.row_line(row), r"2,000 ns +fast, 12,000 ns +6.00 ")

    def test_verdicts(self) -> None:
        for bound, verdict in [(6, "met"), (6.01, "missed"), (None, "no target")]:
            self.assertEqual(make_row(bound, self.own, self.fast).verdict, verdict)
        self.assertIn("skipped", tables.row_line(make_row(6)))

    def test_figures_have_three_digits(self) -> None:
        found = [figure(value) for value in (0.012345, 9.996, 99.94, 1234.4, 0)]
        self.assertEqual(found, ["0.0123", "10.0", "99.9", "1,234", "0"])

    def test_a_damaged_machine_is_refused(self) -> None:
        path = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory())) / "report.json"
        Report("", {"gigahertz": None, "load": 1}, []).write(path)
        self.assertRaisesRegex(ValueError, "is not what --json writes", Report.read, path)

    def test_the_chart_is_well_formed(self) -> None:
        report = Report("Zen 0", {}, [make_row(8, self.own, self.fast)])
        root = ElementTree.fromstring(chart.svg([report]))
        self.assertLessEqual({"A & B", "6.00×", "fast"}, set(root.itertext()))

    def test_a_row_without_a_figure_is_named(self) -> None:
        reports = [
            Report("Zen 0", {}, [make_row(8, self.own, self.fast)]),
            Report("Zen 1", {}, [make_row(9)]),
        ]
        self.assertIn("| `A` & B | fast | 6.00 | not measured |", tables.summary(reports, "job"))
        self.assertRegex(tables.table(reports, "job"), r"no figure on Zen 1.*\n`job/b` ≥ 9")


class ManualTest(unittest.TestCase):
    def test_it_shows_every_kept_result(self) -> None:
        files = manual.render(compare.ROOT)
        for path, text in files.items():
            self.assertTrue(path.read_text() == text, f"{path} needs compare --docs")
        for path in (compare.ROOT / manual.RESULTS).iterdir():
            for row in Report.read(path).rows:
                name = f"`{row.name.partition('/')[2]}`"
                self.assertTrue(any(name in text for text in files.values()), name)

    def test_a_partial_run_is_refused(self) -> None:
        root = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        results = shutil.copytree(compare.ROOT / manual.RESULTS, root / manual.RESULTS)
        report = Report.read(results / "zen-3.json")
        report.rows.pop()
        report.write(results / "zen-3.json")
        self.assertRaisesRegex(ValueError, "needs every row", manual.render, root)


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_replay_prints_what_its_run_did(self) -> None:
        report = self.folder / "report.json"
        run = command("--rows=portable/batch/g1", "--rounds=2", "--seconds=0", f"--json={report}")
        self.assertEqual(run.returncode, 0, run.stderr)
        (row,) = json.loads(report.read_text())["rows"]
        self.assertEqual([len(side["figures"]) for side in row["sides"]], [2, 2])
        self.assertEqual(command(f"--replay={report}").stdout, run.stdout)

    def test_bad_options_are_explained(self) -> None:
        for option in ["--rows=(", "--rows=nothing", "--rounds=0", f"--replay={__file__}"]:
            run = command(option)
            self.assertNotEqual(run.returncode, 0, option)
            self.assertRegex(run.stderr, r"compare: [^\n]*\n$")

    def test_one_wrong_result_fails_the_run(self) -> None:
        runfiles = pathlib.Path(f"{compare.MEASURE}.runfiles/_main")
        (self.folder / "server").symlink_to(runfiles / "server")
        blst = self.folder / "tests/bench/peers/blst"
        blst.parent.mkdir(parents=True)
        # Line 7 is the verdict on item 5, which is true.
        blst.write_text(f'#!/bin/sh\n"{runfiles}/tests/bench/peers/blst" "$@" | sed 7s/01/00/\n')
        blst.chmod(0o755)
        run = subprocess.run(
            [compare.MEASURE, "1", "0", "portable/batch/check"],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.folder)},
            capture_output=True,
            text=True,
        )
        self.assertEqual(run.returncode, 1)
        self.assertIn("disagrees on item 5", run.stderr)


if __name__ == "__main__":
    unittest.main()
