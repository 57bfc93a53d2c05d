"""Installs the toolchain lock into a prefix, on a machine without micromamba."""

import asyncio
import pathlib
import sys

import rattler


async def install(lock: pathlib.Path, platform: rattler.Platform, prefix: pathlib.Path) -> None:
    """Installs the lock's `name=version=build` lines from conda-forge."""
    specs = ["{} =={} {}".format(*line.split("=")) for line in lock.read_text().split()]
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        platforms=[platform, "noarch"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, platform=platform, show_progress=False)


if __name__ == "__main__":
    _, lock, platform, prefix = sys.argv
    asyncio.run(install(pathlib.Path(lock), rattler.Platform(platform), pathlib.Path(prefix)))
