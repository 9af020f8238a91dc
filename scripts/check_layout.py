"""Checks the layout that docs/rationale.md describes, and the programs that the docs show."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "tracefold"
LAYERS = [
    {"core", "detail"},
    {"traces", "automata"},
    {"reduce"},
    {"tails", "merge"},
    {"ensemble", "analysis"},
    {"stats"},
    {"infer"},
    {"io"},
]
RANK = {folder: rank for rank, layer in enumerate(LAYERS) for folder in layer}


def upward_includes() -> Iterator[str]:
    for header in sorted(HEADERS.glob("*/**/*.hpp")):
        own = header.relative_to(HEADERS).parts[0]
        for folder in re.findall(r"#include <tracefold/(\w+)/", header.read_text()):
            if RANK[folder] > RANK[own]:
                yield f"{header.relative_to(ROOT)} includes {folder}/, which lies above it"


def headers_left_out() -> Iterator[str]:
    umbrella = (HEADERS / "tracefold.hpp").read_text()
    for header in sorted(HEADERS.glob("*/*.hpp")):
        name = header.relative_to(HEADERS).as_posix()
        if (f"<tracefold/{name}>" in umbrella) == name.startswith(("io/", "detail/")):
            yield f"tracefold.hpp must hold all public headers but those of io/: {name}"
    if "/detail/" in umbrella:
        yield "tracefold.hpp includes a private header"


def private_code_in_public_headers() -> Iterator[str]:
    for header in sorted(HEADERS.glob("*/*.hpp")):
        is_public = header.parent.name != "detail"
        if is_public and re.search(r"^namespace \S*detail", header.read_text(), re.M):
            yield f"{header.relative_to(ROOT)} has private code, which belongs in a detail/ folder"


def private_names_in_programs() -> Iterator[str]:
    """Tools and examples use only public names, and a tool includes only itself and common/."""
    for source in sorted([*ROOT.glob("tools/*/*.?pp"), *ROOT.glob("examples/**/*.?pp")]):
        text = source.read_text()
        if re.search(r"\bdetail(::|/)", text):
            yield f"{source.relative_to(ROOT)} uses a private name"
        if re.search(r'#include "(?!common/)[^"]*/', text):
            yield f"{source.relative_to(ROOT)} includes a file of another tool"


def stale_programs() -> Iterator[str]:
    """A listing that follows `<!-- from PATH -->` must stand in that file."""
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        listings = re.findall(r"<!-- from (\S+) -->\n```\w*\n(.*?)```", page.read_text(), re.S)
        for path, listing in listings:
            if " ".join(listing.split()) not in " ".join((ROOT / path).read_text().split()):
                yield f"{page.relative_to(ROOT)} shows code that is not in {path}"


if __name__ == "__main__":
    problems = [*upward_includes(), *headers_left_out(), *private_code_in_public_headers(),
                *private_names_in_programs(), *stale_programs()]
    sys.exit("\n".join(problems) or 0)
