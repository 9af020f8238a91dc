"""Times every algorithm and command on awkward shapes, at three sizes, and ranks them."""

import argparse
import itertools
import math
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from awkward_inputs import SHAPES, Files, Shape, write_files
from timing import BIN, TOOL, cost, table

PATIENCE = 30
# In order, since some read what others have written.
COMMANDS = {
    "infer": "infer LOG -k K -o model.json",
    "infer, auto": "infer SMALLER",
    "table": "table LOG -k K -o all.tails",
    "infer, from a table": "infer all.tails",
    "check": "check MODEL LOG",
    "score": "score MODEL LABELLED",
    "convert": "convert MODEL -o model.dot",
    "convert, best": "convert MODEL --reduce best",
    "diff": "diff MODEL MODEL",
    "sample": "sample MODEL -n 1 --json",
    "precision": "precision MODEL LOG",
    "tune": "tune SMALLER --precision 0.5",
}

Times = dict[str, list[float]]  # By shape, from the smallest size.


def library(shape: Shape, files: Files, wanted: str) -> Iterator[tuple[str, float]]:
    arguments = [wanted, shape.k, files.labelled, files.smaller, *filter(None, [files.automaton])]
    output = subprocess.check_output([BIN / "algorithms", *map(str, arguments)], text=True)
    runs = (line.split("\t") for line in output.splitlines() if line)
    for name, own in itertools.groupby(runs, key=lambda run: run[0]):
        yield name, min(float(seconds or "inf") for _, seconds in own)


def tool(shape: Shape, files: Files, wanted: str) -> Iterator[tuple[str, float]]:
    filled = {"LOG": files.log, "LABELLED": files.labelled, "SMALLER": files.smaller, "K": shape.k,
              "MODEL": files.automaton or "model.json"}
    for name, command in COMMANDS.items():
        if re.search(wanted, name) or name in ("infer", "table"):
            words = [filled.get(word, word) for word in command.split()]
            try:
                yield name, cost(["timeout", PATIENCE, TOOL, *words, "--threads", 1],
                                 files.log.parent).wall
            except subprocess.CalledProcessError:
                yield name, math.inf


def summary(job: str, times: Times) -> list[str]:
    slowest = max(times, key=lambda name: times[name][2] / SHAPES[name].events)
    growth = [runs[2] / runs[1] for runs in times.values()]
    usual = f"{1000 * times['sessions'][2]:,.1f}" if "sessions" in times else ""
    return [job, usual, slowest, " / ".join(f"{1000 * run:,.0f}" for run in times[slowest]),
            f"{statistics.median(growth):.0f}, {max(growth):.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("through", choices=["library", "tool"])
    parser.add_argument("--jobs", default="", help="a regular expression")
    parser.add_argument("--shapes", default="", help="a regular expression")
    given = parser.parse_args()
    measure = library if given.through == "library" else tool
    times: dict[str, Times] = defaultdict(lambda: defaultdict(list))
    for name, shape in SHAPES.items():
        for share in (100, 10, 1) if re.search(given.shapes, name) else ():
            with tempfile.TemporaryDirectory() as scratch:
                files = write_files(shape, shape.events // share, Path(scratch))
                for job, seconds in measure(shape, files, given.jobs):
                    times[job][name].append(seconds)
                    if share == 1:
                        print(name, job, *(f"{run:.4f}" for run in times[job][name]), sep="\t",
                              file=sys.stderr)
    table(["Job", "Sessions, ms", "Slowest shape", "Its ms at each size", "Growth: median, most"],
          (summary(job, own) for job, own in times.items()))


if __name__ == "__main__":
    main()
