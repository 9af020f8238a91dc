"""Plants faults in real C programs, and counts how many each analyzer finds.

usage: analyzer.py FOLDER...

Each folder holds a program's sources and its compile_commands.json. The sources are edited in place
and put back afterwards. An edit deletes, repeats or swaps a call that releases a local variable.
Such calls are chosen by their names, and so without asking any of the analyzers.
"""

import json
import random
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from timing import BIN, cost, table

EDITS = 100
LEAST_CALLS = 10  # Of one release function in a program, for its handle to count as well used.
PATIENCE = 60  # Seconds that a peer gets for one file. What it has printed by then counts.
RELEASE = re.compile(r"\s*(\w*(?:close|free|unlock|destroy)\w*)\(&?(\w+)\);\s*$")
Warnings = set[tuple[Path, int, str]]


@dataclass(frozen=True)
class Edit:
    file: Path
    function: range  # Of lines, from 0.
    line: int
    kind: str

    def apply(self) -> None:
        """It keeps the number of lines."""
        lines = lines_of(self.file)
        if self.kind == "swap":
            lines[self.line - 1], lines[self.line] = lines[self.line], lines[self.line - 1]
        else:
            lines[self.line] = ";" if self.kind == "delete" else "{" + 2 * lines[self.line] + "}"
        self.file.write_text("\n".join(lines), encoding="latin-1")

    def is_among(self, warnings: Warnings) -> bool:
        return any(file == self.file and line - 1 in self.function for file, line, _ in warnings)


def lines_of(file: Path) -> list[str]:
    return file.read_text(encoding="latin-1").split("\n")


def units_of(folder: Path) -> dict[Path, Any]:
    return {Path(unit["directory"], unit["file"]).resolve(): unit
            for unit in json.loads((folder / "compile_commands.json").read_text())}


def compiled_lines(file: Path, unit: Any) -> set[int]:
    """Those that the preprocessor keeps, from 0."""
    text = subprocess.check_output([*unit["arguments"][:1], "-E", *flags_of(unit)],
                                   cwd=unit["directory"], encoding="latin-1")
    kept, line, is_own = set(), 0, False
    for row in text.split("\n"):
        if mark := re.match(r'# (\d+) "(.*)"', row):
            line, is_own = int(mark[1]) - 1, Path(mark[2]).name == file.name
        else:
            kept |= {line} if is_own and row.strip() else set()
            line += 1
    return kept


def possible_edits(file: Path, unit: Any, well_used: set[str]) -> Iterator[Edit]:
    lines, kept, start = lines_of(file), compiled_lines(file, unit), 0
    for end, text in enumerate(lines):
        start = end if text.startswith("{") else start
        for at in range(start + 1, end) if text.startswith("}") else []:
            call = RELEASE.match(lines[at])
            if call and call[1] in well_used and at in kept and re.search(
                    rf"(?<![>.\w]){call[2]}\s*=[^=;]*\(", "\n".join(lines[start:at])):
                is_use = re.match(rf"\s*(\w+ = )?\w+\((.*, )?&?{call[2]}[,)].*;$", lines[at - 1])
                for kind in ["delete", "repeat", *["swap"] * bool(is_use)]:
                    yield Edit(file, range(start, end + 1), at, kind)
        start = end if text.startswith("}") else start


def choose_edits(folders: list[Path]) -> list[Edit]:
    """At most one in a function."""
    edits: list[Edit] = []
    for units in map(units_of, folders):
        calls = Counter(call[1] for file in units for line in lines_of(file)
                        if (call := RELEASE.match(line)))
        well_used = {name for name, count in calls.items() if count >= LEAST_CALLS}
        edits += [edit for file, unit in units.items()
                  for edit in possible_edits(file, unit, well_used)]
    dice = random.Random(1)
    dice.shuffle(edits)
    by_function = list({(edit.file, edit.function): edit for edit in edits}.values())
    return dice.sample(by_function, min(EDITS, len(by_function)))


def flags_of(unit: Any) -> list[str]:
    words = unit["arguments"][1:]
    return [word for before, word in zip(["", *words], words) if "-o" not in (before, word)]


def warnings_in(output: str, folder: Path) -> Warnings:
    found = re.findall(r"^(.+?):(\d+):\d+: warning: .*\[(.*)\]$", output, re.M)
    return {((folder / file).resolve(), int(line), rule) for file, line, rule in found
            if not rule.startswith(("-W", "deadcode")) or rule.startswith("-Wanalyzer")}


def ours(folders: list[Path], _: set[Path]) -> Warnings:
    found: Warnings = set()
    for folder in folders:
        with tempfile.TemporaryDirectory() as out:
            done = subprocess.run([BIN / "tracefold_protocols", folder, out], text=True,
                                  stdout=subprocess.PIPE)
        found |= warnings_in(done.stdout, folder)
    return found


def peer(command: list[str], folders: list[Path], files: set[Path]) -> Warnings:
    def run(unit: Any) -> Warnings:
        done = subprocess.run(["timeout", str(PATIENCE), *command, *flags_of(unit), "-o",
                               "/dev/null"], cwd=unit["directory"], capture_output=True,
                              encoding="latin-1")
        return warnings_in(done.stderr, Path(unit["directory"]))

    units = [unit for folder in folders for file, unit in units_of(folder).items() if file in files]
    with ThreadPoolExecutor(2) as pool:
        return set().union(*pool.map(run, units))


def row(name: str, run: Callable[[list[Path], set[Path]], Warnings], folders: list[Path],
        edits: list[Edit]) -> list[object]:
    originals = {edit.file: edit.file.read_bytes() for edit in edits}
    seconds = -resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    before = run(folders, set(originals))
    seconds += resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    try:
        for edit in edits:
            edit.apply()
        new = run(folders, set(originals)) - before
    finally:
        for file, content in originals.items():
            file.write_bytes(content)
    found = Counter(edit.kind for edit in edits if edit.is_among(new))
    return [name, found.total(), *(found[kind] for kind in ("delete", "repeat", "swap")),
            len(before), f"{seconds:.0f}"]


def time_of_passes(folder: Path) -> list[object]:
    core = ["clang-19", "--analyze", "--analyzer-no-default-checks", "-Xclang",
            "-analyzer-checker=core", "-o", "/dev/null"]
    clang = sum(cost([*core, *flags_of(unit)], Path(unit["directory"])).cpu
                for unit in units_of(folder).values())
    with tempfile.TemporaryDirectory() as out:
        steps: list[list[object]] = [["collect", folder, out], ["learn", out],
                                     ["check", folder, out]]
        own = [cost([BIN / "tracefold_protocols", *step]).cpu for step in steps]
    return [folder.name, *(f"{seconds:.0f}" for seconds in [clang, *own])]


if __name__ == "__main__":
    programs = [Path(name).resolve() for name in sys.argv[1:]]
    chosen = choose_edits(programs)
    print(dict(Counter(edit.kind for edit in chosen)))
    tools: dict[str, Callable[[list[Path], set[Path]], Warnings]] = {
        "tracefold_protocols": ours, "clang --analyze": partial(peer, ["clang-19", "--analyze"]),
        "gcc -fanalyzer": partial(peer, ["gcc", "-fanalyzer"])}
    table(["Analyzer", "Found", "Deleted", "Repeated", "Swapped", "Reports before", "CPU s"],
          (row(name, run, programs, chosen) for name, run in tools.items()))
    table(["CPU seconds", "Clang's core checks", "collect", "learn", "check"],
          map(time_of_passes, programs))
