"""Writes the tarball."""

import gzip
import io
import pathlib
import tarfile


def write(
    output: pathlib.Path, code: dict[str, bytes], notices: dict[str, bytes], data: dict[str, bytes]
) -> None:
    """Writes all the files under the folder pairingd/."""
    files = code | notices | data
    paths = {pathlib.PurePosixPath("pairingd", name): content for name, content in files.items()}
    folders = {folder for path in paths for folder in path.parents[:-1]}
    with (
        output.open("wb") as raw,
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        for path in sorted(folders | paths.keys()):
            entry = tarfile.TarInfo(str(path))
            content = paths.get(path, b"")
            entry.size = len(content)
            entry.type = tarfile.DIRTYPE if path in folders else tarfile.REGTYPE
            entry.mode = 0o755 if path in folders or path.parent.name == "bin" else 0o644
            archive.addfile(entry, io.BytesIO(content))
