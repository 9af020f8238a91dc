"""Checks that each public name is in the docs and has a comment, with a function's cost."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DETAIL = re.compile(r"^namespace (\S*detail) \{.*?^\}  // namespace \1$", re.M | re.S)
DECLARATION = re.compile(
    r"^(?P<comment>(?:///.*\n)*)"
    r"(?:template <.*\n(?: .*\n)*)?"
    r"(?:(?:class|struct|enum class|concept|using) (?P<type>\w+)[ ;]"
    r"|inline constexpr \S+(?: \d+>)? (?P<constant>\w+)"
    r"|(?!using|template|namespace|extern)[\w[].*?\s(?P<function>\w+)\((?!auto\)))", re.M)
COST = re.compile(r"O\(|linear|exponential|the same", re.I)


def faults(header: Path, listed: set[str]) -> Iterator[str]:
    for found in DECLARATION.finditer(DETAIL.sub("", header.read_text())):
        name = found["type"] or found["constant"] or found["function"]
        if not found["comment"]:
            yield f"{name} has no comment"
        elif found["function"] and not COST.search(found["comment"]):
            yield f"{name} does not state its cost"
        if name not in listed:
            yield f"{name} is not in docs/library.md"


if __name__ == "__main__":
    spans = re.findall(r"`([^`\n]+)`", (ROOT / "docs/library.md").read_text())
    names = set(re.findall(r"\w+", " ".join(spans)))
    sys.exit("\n".join(f"{header.relative_to(ROOT)}: {fault}"
                       for header in sorted(ROOT.glob("include/**/*.hpp"))
                       for fault in faults(header, names)) or 0)
