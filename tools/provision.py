"""Installs the toolchain lock into a prefix, on a machine without micromamba."""

import asyncio
import pathlib
import sys

import rattler


async def install(lock: pathlib.Path, prefix: pathlib.Path) -> None:
    """Installs the lock's `name=version=build` lines from conda-forge."""
    specs = ["{} =={} {}".format(*line.split("=")) for line in lock.read_text().split()]
    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])))
