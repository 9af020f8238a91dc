"""Times the tool on generated text logs, against `wc -w` and against itself."""

import tempfile
from pathlib import Path

from timing import TOOL, best_costs, generate, peak_megabytes, table

EVENTS = 20_000_000


def row(folder: Path, names: int, branching: int) -> list[str]:
    small = generate(folder / "small.txt", "log", EVENTS // 10, names, branching, 1)
    log = generate(folder / "log.txt", "log", EVENTS, names, branching, 1)
    sensitive = sorted(set(small.read_text().split()))[5::10]
    infer = [TOOL, "infer", log, "-k", 2, "--threads"]
    mixed = [[*infer, 1, *(f"--k-for={k}:{name}" for name in sensitive)] for k in (3, 4, 5)]
    wc, one, two = best_costs(["wc", "-w", log], [*infer, 1], [*infer, 2])
    higher = best_costs(*mixed, runs=1 if branching == names else 3)
    peaks = [peak_megabytes([TOOL, "infer", path, "--threads", 1]) for path in (small, log)]
    return [
        f"{names}, {branching}",
        f"{one.cpu * 1000:.0f} ms",
        f"{one.cpu / wc.cpu:.3f}",
        f"{one.wall / two.wall:.2f}",
        ", ".join(f"+{run.cpu / one.cpu - 1:.0%}" for run in higher),
        f"{peaks[0]:.1f}, {peaks[1]:.1f}",
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table(["Names, branching", "`infer -k 2`", "Share of `wc -w`", "Speed-up on 2 threads",
               "Extra time when 10% of the names have k = 3, 4, 5",
               "Peak MB at 2 and 20 million events"],
              (row(Path(scratch), *shape) for shape in [(20, 3), (50, 6), (200, 5), (40, 40)]))
