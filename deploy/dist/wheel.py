"""Writes the wheel, in the "Binary distribution format" of the Python Packaging User Guide."""

import base64
import hashlib
import pathlib
import stat
import zipfile
from collections.abc import Iterable
from typing import Any

import tomllib

# The package that holds bin/ and lib/. pairingd/_local.py looks for the server there.
PROGRAMS = "_pairingd_programs"
LAUNCHER = pathlib.Path(__file__).with_name("launcher.py")

# The field of the metadata for each key of pyproject.toml's [project]. Another key stops the build.
FIELDS = {
    "name": "Name",
    "version": "Version",
    "description": "Summary",
    "requires-python": "Requires-Python",
    "classifiers": "Classifier",
    "dependencies": "Requires-Dist",
}


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _metadata(project: dict[str, Any], notices: Iterable[str]) -> bytes:
    lines = ["Metadata-Version: 2.4"]
    for key, value in project.items():
        lines += [f"{FIELDS[key]}: {one}" for one in ([value] if isinstance(value, str) else value)]
    texts = [path for path in sorted(notices) if path.startswith("licenses/")]
    return _text([*lines, *(f"License-File: {path.removeprefix('licenses/')}" for path in texts)])


def _record(path: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{path},sha256={digest.decode()},{len(content)}"


def write(
    output: pathlib.Path, code: dict[str, bytes], notices: dict[str, bytes], data: dict[str, bytes]
) -> None:
    """`data` has pyproject.toml and src/. The name of `output` gives the wheel's tag."""
    name, version, tag = output.stem.split("-", 2)
    commands = sorted(path.removeprefix("bin/") for path in code if path.startswith("bin/"))
    about = dict(sorted(notices.items())) | {
        "METADATA": _metadata(tomllib.loads(data["pyproject.toml"].decode())["project"], notices),
        "WHEEL": _text(
            ["Wheel-Version: 1.0", "Generator: pairingd", "Root-Is-Purelib: false", f"Tag: {tag}"]
        ),
        "entry_points.txt": _text(
            ["[console_scripts]", *(f"{command} = {PROGRAMS}:{command}" for command in commands)]
        ),
    }

    info = f"{name}-{version}.dist-info"
    files = {p.removeprefix("src/"): data[p] for p in sorted(data) if p.startswith("src/")}
    files[f"{PROGRAMS}/__init__.py"] = LAUNCHER.read_bytes()
    files |= {f"{PROGRAMS}/{path}": code[path] for path in sorted(code)}
    files |= {f"{info}/{path}": content for path, content in about.items()}
    records = [_record(path, content) for path, content in files.items()]
    files[f"{info}/RECORD"] = _text([*records, f"{info}/RECORD,,"])

    with zipfile.ZipFile(output, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            mode = 0o755 if path.startswith(f"{PROGRAMS}/bin/") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
