"""Measures `tune` against plain k = 3, and `check` against `infer`."""

import statistics
import tempfile
from pathlib import Path

from timing import DATA, TOOL, best_costs, generate, report, size_of, table


def saving(log: Path, model: Path) -> list[float]:
    """Around the event in the middle of the sorted alphabet."""
    events = sorted(set(log.read_text().split()))
    around = ["--around", events[len(events) // 2]]
    plain = size_of(report("infer", log, "-k", 3, "-o", model))
    precision = report("precision", model, log, *around)["conditional_precision"]
    tuned = [report("tune", log, *around, "--precision", precision * share) for share in (1, 0.9)]
    return [plain, *(1 - one["size"] / plain for one in tuned), tuned[1]["seconds"]["infer"]]


def checking(folder: Path, names: int, branching: int) -> list[str]:
    log = generate(folder / "log", "log", 20_000_000, names, branching, 1)
    infer, *checks = best_costs([TOOL, "infer", log, "--threads", 1, "-o", folder / "m.json"],
                                [TOOL, "check", folder / "m.json", log],
                                [TOOL, "check", folder / "m.json", log, "--json"])
    return [f"{names}, {branching}", *(f"{check.cpu / infer.cpu:.2f}" for check in checks)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        here = Path(scratch)
        table(["Names, branching", "`check` over `infer`", "With `--json`"],
              (checking(here, *shape) for shape in [(20, 3), (50, 6), (200, 5), (40, 40)]))
        rows = {path.stem: saving(path, here / "m.json")
                for path in sorted(DATA.glob("*/*.traces")) if path.parent.name != "awkward"}
    rows["Median"] = [statistics.median(column) for column in zip(*rows.values())]
    table(["Log", "Size at k = 3", "Saved at equal precision", "At 90% of it", "Seconds"],
          ([name, f"{size:.0f}", f"{equal:.0%}", f"{lower:.0%}", f"{seconds:.1f}"]
           for name, (size, equal, lower, seconds) in rows.items()))
