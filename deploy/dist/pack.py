"""Packs programs, the toolchain's libraries that they load, licences and data into a tarball.

The archive holds no time, owner or path of the machine that built it.
"""

import argparse
import gzip
import io
import pathlib
import re
import subprocess
import tarfile
from collections.abc import Iterable, Mapping

from deploy.dist import licences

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


def write(output: pathlib.Path, files: Mapping[str, bytes]) -> None:
    """Writes the files under the folder pairingd/."""
    paths = {pathlib.PurePosixPath("pairingd", name): data for name, data in files.items()}
    folders = {folder for path in paths for folder in path.parents[:-1]}
    with (
        output.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        for path in sorted(folders | paths.keys()):
            entry = tarfile.TarInfo(str(path))
            data = paths.get(path, b"")
            entry.size = len(data)
            entry.type = tarfile.DIRTYPE if path in folders else tarfile.REGTYPE
            entry.mode = 0o755 if path in folders or path.parent.name == "bin" else 0o644
            archive.addfile(entry, io.BytesIO(data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=pathlib.Path, required=True)
    parser.add_argument("--output", type=pathlib.Path, required=True)
    parser.add_argument("--programs", type=pathlib.Path, nargs="+", required=True)
    parser.add_argument("--data", type=pathlib.Path, nargs="+", required=True, help="kept in place")
    flags = parser.parse_args()

    loaded = libraries(flags.toolchain, flags.programs)
    files = {str(file): file.read_bytes() for file in flags.data}
    files |= {f"bin/{file.name}": portable(flags.toolchain, file) for file in flags.programs}
    files |= {f"lib/{file.name}": portable(flags.toolchain, file) for file in loaded}
    files |= licences.gather(flags.toolchain, loaded)
    write(flags.output, files)


if __name__ == "__main__":
    main()
