"""Frees programs and their libraries from the toolchain's folder."""

import pathlib
import re
import subprocess
from collections.abc import Iterable

# The machine that runs the programs supplies these.
GLIBC = re.compile(r"ld-linux-x86-64\.so\.2|lib(c|dl|m|pthread|rt)\.so\.\d")

# What replaces the toolchain's folder. OpenSSL looks under it for its settings and modules, so it
# must be a place that only root can write to.
NOMINAL_PREFIX = b"/opt/pairingd"


def run(toolchain: pathlib.Path, tool: str, *arguments: str | pathlib.Path) -> bytes:
    return subprocess.check_output([toolchain / "bin" / tool, *arguments])


def libraries(toolchain: pathlib.Path, programs: Iterable[pathlib.Path]) -> list[pathlib.Path]:
    """Returns all that the programs load, directly or not, outside glibc."""
    found: set[pathlib.Path] = set()
    pending = set(programs)
    while pending:
        dynamic = run(toolchain, "llvm-readelf", "--dynamic", *pending).decode()
        names = re.findall(r"\(NEEDED\).*\[(.+)\]", dynamic)
        pending = {toolchain / "lib" / name for name in names if not GLIBC.fullmatch(name)} - found
        found |= pending
    return sorted(found)


def portable(toolchain: pathlib.Path, file: pathlib.Path) -> bytes:
    """Returns an ELF file stripped, and with its paths replaced by others of the same length."""
    elf = run(toolchain, "llvm-strip", "--strip-all", "-o", "-", file)
    prefix = bytes(toolchain)
    run_path = prefix + b"/bin/../lib\0"
    elf = elf.replace(run_path, b"$ORIGIN/../lib".ljust(len(run_path), b"\0"))
    return elf.replace(prefix, NOMINAL_PREFIX.ljust(len(prefix), b"/"))
