"""Regenerates Table 1 and Figures 3 and 4 of Dumitru's poster on the StaMinA split."""

import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from plots import line_chart
from timing import BIN, DATA, ROOT, report, table

EDSM = ["--method", "edsm", "--blues", "heaviest"]
# The options, and the poster's mean F1 on all problems, the sparse half and the dense half.
METHODS = {
    "Single": (EDSM, (0.5825, 0.5318, 0.6331)),
    "Random, r = 0.1": ([*EDSM, "--ensemble=random", "--noise=0.1"], (0.5996, 0.6276, 0.5717)),
    "Random, r = 0.4": ([*EDSM, "--ensemble=random", "--noise=0.4"], (0.5952, 0.6232, 0.5671)),
    "Random, r = 0.7": ([*EDSM, "--ensemble=random", "--noise=0.7"], (0.5966, 0.6226, 0.5706)),
    "Boosted": ([*EDSM, "--ensemble=boost"], (0.6032, 0.6214, 0.5849)),
    "best, at a tenth of its effort": (["--method", "best", "--effort", "0.1"], None),
}
DENSITIES = ["12.5%", "25%", "50%", "100%"]
PROBLEMS = sorted((n for n in range(1, 100) if n % 5 in (1, 2)), key=lambda n: -((n - 1) % 20 // 5))


def scores(options: list[str], model: Path) -> list[Any]:
    found = []
    for n in PROBLEMS:
        report("infer", DATA / f"stamina/{n}.train", *options, "-o", model)
        found.append(report("score", model, DATA / f"stamina/{n}.test"))
    return found


def t_test(first: list[float], second: list[float]) -> str:
    pairs = "\n".join(f"{one} {other}" for one, other in zip(first, second))
    return subprocess.check_output([BIN / "t_test"], input=pairs, text=True).strip()


def by_density(rows: list[Any], key: str) -> list[float]:
    return [statistics.mean(row[key] for row in rows[i:i + 10]) for i in range(0, 40, 10)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = {name: scores(options, Path(scratch) / "m.json")
                   for name, (options, _) in METHODS.items()}
    for column, (title, part) in enumerate([("All 40", slice(40)), ("Sparse half", slice(20)),
                                            ("Dense half", slice(20, 40))]):
        f1 = {name: [row["f1"] for row in rows[part]] for name, rows in results.items()}
        table([title, "Mean F1", "Poster", "Deviation", "t, p against Single"],
              ([name, f"{statistics.mean(f1[name]):.3f}", f"{poster[column]:.3f}" if poster else "",
                f"{statistics.stdev(f1[name]):.3f}",
                "" if name == "Single" else t_test(f1[name], f1["Single"])]
               for name, (_, poster) in METHODS.items()))
    line_chart(ROOT / "docs/images/poster-figure-3.svg", "Mean F1 by density", DENSITIES,
               {name: by_density(rows, "f1") for name, rows in results.items()})
    line_chart(ROOT / "docs/images/poster-figure-4.svg", "Average disagreement by density",
               DENSITIES, {name: by_density(results[name], "disagreement")
                           for name in METHODS if name.startswith(("Random", "Boosted"))})
