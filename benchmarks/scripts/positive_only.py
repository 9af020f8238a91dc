"""Learns from the positive traces of each paper log, and tests against its reference model."""

import random
import re
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import DATA, report, table

Trace = tuple[str, ...]
LEARNERS = [["--method", "bayes"], ["--method", "best"], ["-k", "1"], ["-k", "2"]]


class Reference:
    def __init__(self, path: Path) -> None:
        text = path.read_text()
        self.start = re.findall(r"initial -> (\w+)", text)[0]
        self.accepting = set(re.findall(r"(\w+) \[[^\]]*doublecircle", text))
        self.edges: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for source, target, event in re.findall(r'(\w+) -> (\w+) \[label="([^"]+)"', text):
            self.edges[source].append((event, target))

    def accepts(self, trace: Trace) -> bool:
        states = {self.start}
        for event in trace:
            states = {to for state in states for on, to in self.edges[state] if on == event}
        return bool(states & self.accepting)

    def walk(self, dice: random.Random) -> Trace:
        state = self.start
        trace: list[str] = []
        while self.edges[state] or state in self.accepting:
            choice = dice.randrange(len(self.edges[state]) + (state in self.accepting))
            if choice == len(self.edges[state]):
                return tuple(trace)
            event, state = self.edges[state][choice]
            trace.append(event)
        return ()  # A dead end.


def write_test(log: Path, path: Path, seed: int) -> bool:
    """Writes unseen walks and one mutant of each, unless the log leaves too few walks unseen."""
    reference, dice = Reference(log.with_suffix(".dot")), random.Random(seed)
    seen = {tuple(line.split()) for line in log.read_text().splitlines()}
    events = sorted({event for trace in seen for event in trace})
    walks = sorted({reference.walk(dice) for _ in range(2000)} - seen - {()})
    mutants = set()
    for walk in walks:
        at, (removed, added) = dice.randrange(len(walk)), dice.choice([(0, 1), (1, 0), (1, 1)])
        mutants.add((*walk[:at], *dice.choices(events, k=added), *walk[at + removed:]))
    path.write_text("".join(f"{'+' if reference.accepts(trace) else '-'} {' '.join(trace)}\n"
                            for trace in sorted({*walks, *mutants} - seen)))
    return len(walks) >= 20


def bcr(folder: Path, log: Path, options: list[str]) -> float:
    report("infer", log, *options, "-o", folder / "m.json")
    return float(report("score", folder / "m.json", folder / "test")["bcr"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        here, seed = Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1
        scores = {model.stem: [bcr(here, log, options) for options in LEARNERS]
                  for model in sorted(DATA.glob("paper/*.dot"))
                  if write_test(log := model.with_suffix(".traces"), here / "test", seed)}
    scores["Mean"] = [statistics.mean(column) for column in zip(*scores.values())]
    table(["Log", *(f"`{' '.join(options)}`" for options in LEARNERS)],
          ([name, *(f"{value:.3f}" for value in row)] for name, row in scores.items()))
