"""The accuracy and CPU time of `auto` and `best`.

usage: accuracy.py [FLEXFRINGE_CHECKOUT]
"""

import statistics
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from peer_flexfringe import FlexFringe
from timing import DATA, TOOL, cost, generate, report, table

Problem = tuple[Path, Path]


def row(name: str, problems: Sequence[Problem], method: str, measure: str, here: Path) -> list[str]:
    def solve(problem: Problem) -> tuple[float, float]:
        train, test = problem
        model = here / f"{train.name}.json"
        spent = cost([TOOL, "infer", train, "--method", method, "--threads", 1, "-o", model])
        return report("score", model, test)[measure], spent.cpu

    with ThreadPoolExecutor(2) as pool:
        scores, seconds = zip(*pool.map(solve, problems))
    solved = sum(score >= 0.99 for score in scores)
    peer = FlexFringe(Path(sys.argv[1]).resolve(), here) if sys.argv[1:] else None
    theirs = f"{sum(peer.cost(train).cpu for train, _ in problems):.1f}" if peer else ""
    return [name, f"`{method}`", f"{statistics.mean(scores):.3f}", f"{solved} of {len(scores)}",
            f"{sum(seconds):.1f}", theirs]


def stamina(remainder: int) -> list[Problem]:
    return [(DATA / f"stamina/{n}.train", DATA / f"stamina/{n}.test")
            for n in range(remainder, 100, 5)]


def abbadingo(here: Path, states: int, strings: int, count: int) -> list[Problem]:
    def part(kind: str, seed: int) -> Path:
        return generate(here / f"{states}-{strings}-{seed}.{kind}", kind, states, strings, seed)

    return [(part("train", seed), part("test", seed)) for seed in range(1, count + 1)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        dense = abbadingo(folder, 64, 4456, 10) + abbadingo(folder, 128, 13894, 10)
        sparse = abbadingo(folder, 64, 1521, 20)
        runs = [(f"StaMinA, {half}", stamina(remainder), method, "bcr")
                for method in ("auto", "best")
                for half, remainder in [("tuned on", 1), ("held out", 2)]]
        runs += [("Abbadingo, dense", dense, method, "accuracy") for method in ("edsm", "auto")]
        runs += [("Abbadingo, 1,521", sparse, method, "accuracy") for method in ("edsm", "best")]
        table(["Problems", "Method", "Mean score", "Solved", "CPU s", "FlexFringe's CPU s"],
              (row(*run, folder) for run in runs))
