"""The perplexity of `--method predictive` on PAutomaC, beside FlexFringe's probabilistic presets.

usage: pautomac.py FLEXFRINGE_CHECKOUT [PRESET...]

It uses the problems that the settings were chosen on. A figure is the excess over the true machine.
"""

import csv
import json
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import TOOL, cost, table

PROBLEMS = [number for number in range(1, 47, 3) if number != 22]


def excess(logs: list[float], solution: Path) -> float:
    truth = [float(word) for word in solution.read_text().split()[1:]]
    whole, log_total = sum(truth), math.log(sum(map(math.exp, logs)))
    return math.expm1(sum(true / whole * (math.log(true / whole) - log + log_total)
                          for true, log in zip(truth, logs, strict=True) if true > 0))


def ours(stem: str, here: Path) -> tuple[list[float], float]:
    spent = cost([TOOL, "infer", f"{stem}.train", "--method", "predictive", "-o", here / "m.json"])
    ranked = subprocess.run([TOOL, "rank", here / "m.json", f"{stem}.test", "--json"],
                            capture_output=True, check=True).stdout.splitlines()
    in_order = sorted(map(json.loads, ranked), key=lambda row: int(row["trace"]))
    return [row["log_probability"] for row in in_order], spent.wall


def peer(checkout: Path, preset: str, stem: str, here: Path) -> tuple[list[float], float]:
    """It writes beside its input. A trace that it gives no probability gets a small one."""
    train, test = (shutil.copyfile(f"{stem}.{part}.dat", here / part) for part in ("train", "test"))
    command = [checkout / "flexfringe", "--ini", checkout / f"ini/{preset}.ini"]
    spent = cost([*command, train], here)
    cost([*command, "--mode", "predict", "--aptafile", f"{train}.ff.final.json", "--correction", 1,
          test], here)
    result = Path(f"{train}.ff.final.json.result").read_text().splitlines()
    scores = [float(row[" sum scores"]) for row in csv.DictReader(result, delimiter=";")]
    return [score if score > -100 else -100 for score in scores], spent.wall


def row(checkout: Path, number: int, presets: list[str]) -> list[object]:
    stem = str(checkout / f"data/PAutomaC-competition_sets/{number}.pautomac")
    with tempfile.TemporaryDirectory() as scratch:
        runs = [ours(stem, Path(scratch)),
                *(peer(checkout, preset, stem, Path(scratch)) for preset in presets)]
    return [number, *(f"{excess(logs, Path(stem + '_solution.txt')):.2%}, {seconds:.1f} s"
                      for logs, seconds in runs)]


if __name__ == "__main__":
    table(["Problem", "tracefold", *sys.argv[2:]],
          (row(Path(sys.argv[1]).resolve(), number, sys.argv[2:]) for number in PROBLEMS))
