"""What the default learner makes of samples in which some labels are wrong."""

import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

from timing import DATA, TOOL, best_costs, generate, report, table

RUNS = 12


def with_flips(train: Path, share: float, seed: int, out: Path) -> set[int]:
    """Writes `train` with that share of its labels flipped, and gives their lines."""
    header, *rows = train.read_text().splitlines()
    dice = random.Random(seed)
    wrong = {place for place in range(len(rows)) if dice.random() < share}
    rows = [str(1 - int(row[0])) + row[1:] if place in wrong else row
            for place, row in enumerate(rows)]
    out.write_text("\n".join([header, *rows, ""]))
    return {place + 2 for place in wrong}


def learn(train: Path, test: Path, here: Path) -> Any:
    learnt = report("infer", train, "-o", here / "m.json")
    return {**learnt, **report("score", here / "m.json", test)}


def slowdown(clean: Path, noisy: Path) -> float:
    strict, tolerant = best_costs([TOOL, "infer", clean, "--wrong-labels", 0],
                                  [TOOL, "infer", noisy], runs=1)
    return tolerant.wall / strict.wall


def random_machines(states: int, strings: int, share: float, here: Path) -> list[object]:
    solved, suspected, planted, found, times = 0, 0, 0, 0, []
    for seed in range(101, 101 + RUNS):
        train, test = (generate(here / part, part, states, strings, seed)
                       for part in ("train", "test"))
        wrong = with_flips(train, share, seed, here / "noisy")
        learnt = learn(here / "noisy", test, here)
        solved += (learnt["accuracy"] >= 0.99
                   and learnt["states"] <= 1.3 * report("infer", train)["states"])
        suspects = {one["line"] for one in learnt["suspects"]}
        suspected += len(suspects)
        planted += len(wrong)
        found += len(suspects & wrong)
        times.append(slowdown(train, here / "noisy"))
    return [f"{states}, {strings:,}", f"{share:.0%}", f"{solved} of {RUNS}",
            f"{found / suspected:.3f}, {found / planted:.3f}", f"{statistics.median(times):.1f}"]


def stamina(here: Path) -> list[object]:
    rows = []
    for test in sorted(DATA.glob("stamina/*.test")):
        train = test.with_suffix(".train")
        with_flips(train, 0.05, 1, here / "noisy")
        clean, noisy = learn(train, test, here), learn(here / "noisy", test, here)
        rows.append([clean["bcr"], noisy["bcr"], noisy["states"] / clean["states"],
                     slowdown(train, here / "noisy")])
    return [f"{statistics.mean(column):.3f}" for column in zip(*rows)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table(["States, strings", "Wrong", "Recovered", "Suspects: precision, recall", "Time"],
              (random_machines(states, strings, share, Path(scratch))
               for states, strings in [(16, 2000), (32, 5000), (64, 10000)]
               for share in (0.05, 0.1)))
        table(["Clean BCR", "BCR with 5% wrong", "Size", "Time"], [stamina(Path(scratch))])
