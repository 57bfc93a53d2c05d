"""Packs programs, the toolchain's libraries that they load, licences and data into an archive.

The archive holds no time, owner or path of the machine that built it.
"""

import argparse
import pathlib

from deploy.dist import elf, licences, tarball, wheel

WRITERS = {".gz": tarball.write, ".whl": wheel.write}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=pathlib.Path, required=True)
    parser.add_argument("--output", type=pathlib.Path, required=True, help="a .tar.gz or a .whl")
    parser.add_argument("--programs", type=pathlib.Path, nargs="+", required=True)
    parser.add_argument("--data", type=pathlib.Path, nargs="+", required=True)
    parser.add_argument("--strip_prefix", required=True, help="taken off the paths of the data")
    flags = parser.parse_args()

    loaded = elf.libraries(flags.toolchain, flags.programs)
    code = {f"bin/{file.name}": elf.portable(flags.toolchain, file) for file in flags.programs}
    code |= {f"lib/{file.name}": elf.portable(flags.toolchain, file) for file in loaded}
    notices = licences.gather(flags.toolchain, loaded)
    data = {str(file).removeprefix(flags.strip_prefix): file.read_bytes() for file in flags.data}
    WRITERS[flags.output.suffix](flags.output, code, notices, data)


if __name__ == "__main__":
    main()
