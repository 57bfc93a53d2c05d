"""Names the code of others in an archive, and gathers the texts of its licences."""

import json
import pathlib
import re
from collections.abc import Iterable
from typing import NamedTuple

# Where tools/keep_licences.py puts each package's texts.
KEPT = "share/package-licenses"
NOTICES = pathlib.Path(__file__).absolute().with_name("notices")
_SYSROOT = "x86_64-conda-linux-gnu/sysroot/usr"

# Packages that are compiled or linked into the programs, each by one of its files.
BUILT_IN = (
    "include/CLI/CLI.hpp",
    "include/nlohmann/json.hpp",
    # glibc's start-up code.
    f"{_SYSROOT}/lib64/Scrt1.o",
)

# Texts that a package names but lacks, and that another one has.
_GPL_3 = f"{KEPT}/ld_impl_linux-64/COPYING3"
BORROWED = {"libgcc": _GPL_3, "libstdcxx": _GPL_3}


class Part(NamedTuple):
    """Code inside a package, that needs naming by itself.

    Attributes:
        source: The file with its text: absolute, or under the toolchain.
        excerpt: Matches the text, if that is not the whole file.
    """

    name: str
    licence: str
    source: str | pathlib.Path
    excerpt: bytes = rb"(?s).+"


PARTS = {
    "libgrpc": [
        Part("address_sorting", "BSD-3-Clause", NOTICES / "address_sorting.txt"),
        Part("upb", "BSD-3-Clause", f"{KEPT}/libprotobuf/LICENSE"),
        Part("xxHash", "BSD-2-Clause", NOTICES / "xxHash.txt"),
        # The messages of Envoy, xDS, UDPA, CEL, protoc-gen-validate and Google's APIs.
        Part("xds-protos", "Apache-2.0", f"{KEPT}/libabseil/LICENSE"),
    ],
    "libprotobuf": [Part("utf8_range", "MIT", NOTICES / "utf8_range.txt")],
    "libre2-11": [Part("utf", "Lucent's notice", NOTICES / "utf.txt")],
    "nlohmann_json": [
        Part(name, licence, f"include/nlohmann/{header}", rb"// SPDX-.*\n")
        for name, licence, header in [
            ("Grisu2", "MIT", "detail/conversions/to_chars.hpp"),
            ("Hedley", "MIT", "thirdparty/hedley/hedley.hpp"),
            ("utf8-decoder", "MIT", "detail/output/serializer.hpp"),
        ]
    ],
    "prometheus-cpp": [
        Part("CivetWeb", "MIT", "include/prometheus/civetweb.h", rb"(?s)\A/\* Copyright.*?\*/\n"),
        Part("CivetServer", "MIT", "include/prometheus/CivetServer.h", rb"(?s)\A/\* Copyright.*?\*/\n"),
        Part("md5", "Zlib", NOTICES / "md5.txt"),
    ],
    "sysroot_linux-64": [Part("glibc", "LGPL-2.1-or-later", f"{_SYSROOT}/share/licenses/glibc/COPYING.LIB")],
}

_HEADING = """\
bin/ and lib/ hold code from these conda-forge packages, and from the projects indented under them.
The licences' texts are in licenses/, in a folder for each package.
"""


class MissingLicenceError(Exception):
    """Something would be bundled without the text of its licence."""


def _own_texts(toolchain: pathlib.Path, name: str, files: Iterable[str]) -> dict[str, bytes]:
    """A package has them among its metadata, or installs them."""
    kept = toolchain / KEPT / name
    paths = {str(path.relative_to(kept)): path for path in kept.rglob("*") if path.is_file()}
    for file in files:
        if installed := re.search(r"(?:^|/)share/licenses/(.+)", file):
            paths[installed[1]] = toolchain / file
    texts = {text: path.read_bytes() for text, path in paths.items()}
    if not any(texts.values()):
        raise MissingLicenceError(f"the package {name} has no licence text in {kept}")
    if name in BORROWED:
        texts[pathlib.Path(BORROWED[name]).name] = (toolchain / BORROWED[name]).read_bytes()
    return texts


def gather(toolchain: pathlib.Path, libraries: Iterable[pathlib.Path]) -> dict[str, bytes]:
    """Returns THIRD_PARTY.txt and the files under licenses/, by their paths."""
    unclaimed = {str(file.resolve().relative_to(toolchain.resolve())) for file in libraries}
    unclaimed.update(BUILT_IN)
    lines = [_HEADING]
    files: dict[str, bytes] = {}
    for record in sorted(toolchain.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if unclaimed.isdisjoint(package["files"]):
            continue
        unclaimed.difference_update(package["files"])
        name = package["name"]
        lines.append(f"{name} {package['version']}: {package['license']}")
        texts = _own_texts(toolchain, name, package["files"])
        for part in PARTS.get(name, []):
            lines.append(f"  {part.name}: {part.licence}")
            text = b"".join(re.findall(part.excerpt, (toolchain / part.source).read_bytes()))
            if not text:
                raise MissingLicenceError(f"{part.source} has no licence text for {part.name}")
            texts[f"{part.name}.txt"] = text
        files |= {f"licenses/{name}/{path}": text for path, text in texts.items()}
    if unclaimed:
        raise MissingLicenceError(f"no package has {', '.join(sorted(unclaimed))}")
    return files | {"THIRD_PARTY.txt": "\n".join([*lines, ""]).encode()}
