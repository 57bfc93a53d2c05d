#!/usr/bin/env python3
"""Usage: lock.py NAME. Solves tools/NAME.yml with micromamba, and writes tools/NAME.lock."""

import json
import pathlib
import subprocess
import sys


def solve(environment: pathlib.Path) -> list[str]:
    """Returns a sorted `name=version=build` line for each package that the environment takes."""
    command = ["micromamba", "create", "--dry-run", "--json", "--yes", "--file", str(environment)]
    if environment.stem.startswith("linux-"):
        command += ["--platform", environment.stem]
    plan = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return sorted(f"{p['name']}={p['version']}={p['build']}\n" for p in plan["actions"]["LINK"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    stem = pathlib.Path(__file__).parent / sys.argv[1]
    stem.with_suffix(".lock").write_text("".join(solve(stem.with_suffix(".yml"))))
