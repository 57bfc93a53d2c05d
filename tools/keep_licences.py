"""Usage: keep_licences.py PREFIX FOLDER

Copies the licence texts of the prefix's packages to FOLDER/NAME. An installer leaves them in its
package cache, which may be cleaned, and which a sandboxed build may not see.
"""

import json
import pathlib
import shutil
import sys


def keep(prefix: pathlib.Path, folder: pathlib.Path) -> None:
    """The folder appears whole, or not at all. Exits if the cache has lost a package."""
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        info = pathlib.Path(package["extracted_package_dir"], "info")
        if not info.is_dir():
            sys.exit(f"pairingd: the package cache no longer has {package['name']}")
        if (info / "licenses").is_dir():
            shutil.copytree(info / "licenses", partial / package["name"])
    partial.rename(folder)


if __name__ == "__main__":
    keep(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))
