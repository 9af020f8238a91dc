"""Writes the Conan recipe and the vcpkg port of a release, laid out as their registries are."""

import argparse
import hashlib
import json
import re
import shutil
import urllib.request
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PORT = ROOT / "cmake/ports/tracefold"
MANIFEST = json.loads((PORT / "vcpkg.json").read_text())
VERSION = MANIFEST["version"]


@dataclass(frozen=True)
class Release:
    url: str
    archive: bytes
    homepage: str


def rewrite(path: Path, pattern: str, text: str) -> None:
    changed, count = re.subn(pattern, lambda _: text, path.read_text(), count=1, flags=re.S)
    if count != 1:
        raise ValueError(f"{path} no longer matches {pattern}")
    path.write_text(changed)


def write_recipe(folder: Path, release: Release, index: str) -> None:
    recipe = folder / "all"
    shutil.copytree(ROOT / "test_package", recipe / "test_package",
                    ignore=shutil.ignore_patterns("build", "CMakeUserPresets.json"))
    shutil.copy(ROOT / "examples/quickstart.cpp", recipe / "test_package")
    rewrite(recipe / "test_package/CMakeLists.txt", r"\.\./examples/", "")
    conanfile = Path(shutil.copy(ROOT / "conanfile.py", recipe))
    rewrite(conanfile, r'version = "[\d.]+"',
            f"url = {json.dumps(index)}\n    homepage = {json.dumps(release.homepage)}")
    rewrite(conanfile, r"    exports_sources = .*?\n", "")
    (folder / "config.yml").write_text(f'versions:\n  "{VERSION}":\n    folder: all\n')
    (recipe / "conandata.yml").write_text(
        f'sources:\n  "{VERSION}":\n    url: {json.dumps(release.url)}\n'
        f'    sha256: "{hashlib.sha256(release.archive).hexdigest()}"\n')


def write_port(folder: Path, release: Release) -> None:
    shutil.copytree(PORT, folder)
    (folder / "vcpkg.json").write_text(json.dumps({**MANIFEST, "homepage": release.homepage}))
    rewrite(folder / "portfile.cmake", r"^.*?ABSOLUTE\)",
            f"vcpkg_download_distfile(ARCHIVE\n  URLS {json.dumps(release.url)}\n"
            '  FILENAME "tracefold-${VERSION}.tar.gz"\n'
            f"  SHA512 {hashlib.sha512(release.archive).hexdigest()})\n"
            'vcpkg_extract_source_archive(SOURCE_PATH ARCHIVE "${ARCHIVE}")')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets recipes/tracefold and ports/tracefold")
    parser.add_argument("--archive", required=True, help="the address of the sources, as .tar.gz")
    parser.add_argument("--homepage", required=True, help="the project's address")
    parser.add_argument("--conan-index", required=True, help="the address of the recipes' home")
    given = parser.parse_args()
    with urllib.request.urlopen(given.archive) as download:
        release = Release(given.archive, download.read(), given.homepage)
    write_recipe(given.folder / "recipes/tracefold", release, given.conan_index)
    write_port(given.folder / "ports/tracefold", release)


if __name__ == "__main__":
    main()
