"""Checks that includes point one way, and that the docs' programs are the compiled ones."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "tracefold"
LAYERS = [
    {"core"},
    {"traces", "automata"},
    {"reduce"},
    {"tails", "merge"},
    {"ensemble", "analysis"},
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
        if (f"<tracefold/{name}>" in umbrella) == name.startswith("io/"):
            yield f"tracefold.hpp must hold all headers but those of io/: {name}"


def stale_programs() -> Iterator[str]:
    """A listing that follows `<!-- from PATH -->` must stand in that file."""
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        listings = re.findall(r"<!-- from (\S+) -->\n```\w*\n(.*?)```", page.read_text(), re.S)
        for path, listing in listings:
            if " ".join(listing.split()) not in " ".join((ROOT / path).read_text().split()):
                yield f"{page.relative_to(ROOT)} shows code that is not in {path}"


if __name__ == "__main__":
    problems = [*upward_includes(), *headers_left_out(), *stale_programs()]
    sys.exit("\n".join(problems) or 0)
