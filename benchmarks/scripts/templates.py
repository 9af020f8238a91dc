"""The grouping accuracy of `events --lines` on Loghub's raw samples, with no options.

usage: templates.py LOGHUB_CHECKOUT LOG...

A line counts as right if its group holds exactly the lines of its true template.
"""

import csv
import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from timing import TOOL, table


def groups_of(events: Iterable[str]) -> set[frozenset[int]]:
    lines = defaultdict(set)
    for line, event in enumerate(events):
        lines[event].add(line)
    return {frozenset(group) for group in lines.values()}


def accuracy(folder: Path) -> float:
    log = folder / f"{folder.name}_2k.log"
    found = subprocess.check_output([TOOL, "events", log, "--lines", "--json"]).splitlines()
    truth = csv.DictReader(Path(f"{log}_structured.csv").read_text().splitlines())
    right = (groups_of(json.loads(row)["event"] for row in found)
             & groups_of(row["EventId"] for row in truth))
    return sum(map(len, right)) / len(found)


if __name__ == "__main__":
    scores = {name: accuracy(Path(sys.argv[1], name)) for name in sys.argv[2:]}
    scores["Mean"] = statistics.mean(scores.values())
    table(list(scores), [[f"{score:.3f}" for score in scores.values()]])
