"""Times `--reduce best` and `diff` against Mata.

usage: against_mata.py MATA_INSTALL_PREFIX
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from timing import DATA, ROOT, TOOL, best_costs, generate, report, size_of, table

PATIENCE = 40


def mata(driver: Path, *arguments: object) -> tuple[float, str]:
    """Its own clock, without its parsing. Past the patience or 8 GB, there is no outcome."""
    done = subprocess.run(["prlimit", f"--as={8 << 30}", f"--cpu={PATIENCE}", str(driver),
                           *map(str, arguments)], capture_output=True, text=True)
    seconds, outcome = done.stdout.split() or ("nan", "none")
    return float(seconds), outcome


def row(driver: Path, log: Path, *options: object) -> list[object]:
    raw, both = driver.with_name("raw.mata"), driver.with_name("both.mata")
    saved = [raw.with_suffix(".json"), both.with_suffix(".json")]
    model = report("infer", log, *options, "--reduce", "none", "-o", raw, "-o", saved[0])
    reduced = report("convert", saved[0], "--reduce", "both", "-o", both, "-o", saved[1])
    best = report("convert", saved[0], "--reduce", "best")
    (forward, one), (backward, other) = mata(driver, "forward", raw), mata(driver, "reverse", raw)
    [diff] = best_costs([TOOL, "diff", *saved], runs=2)
    return [f"{log.stem} `{' '.join(map(str, options))}`",
            f"{model['states']:,}, {model['transitions']:,}",
            f"{size_of(reduced)}, {size_of(best)}", f"{one}, {other}",
            f"{best['seconds']['reduce']:.3f}", f"{forward:.2f}, {backward:.2f}",
            f"{diff.wall:.3f}, {mata(driver, 'equal', raw, both)[0]:.2f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        program, prefix = Path(scratch) / "driver", Path(sys.argv[1])
        subprocess.run(["c++", "-std=c++20", "-O2", f"-I{prefix}/include",
                        ROOT / "benchmarks/mata_driver.cpp", prefix / "lib/libmata.a",
                        "-o", program], check=True)
        walks = generate(Path(scratch) / "walks", "log", 700_000, 50, 8, 1)
        socket = DATA / "logs/SocketCalls.traces"
        table(["Model", "States, transitions", "Size: `both`, `best`", "Mata: forward, reverse",
               "`best`, s", "Mata, s", "Equality, s: `diff`, Mata"],
              (row(program, log, *options.split()) for log, options in [
                  (DATA / "paper/URL.traces", "-k 1 --k-for 4:URL.getQuery"),
                  (socket, "-k 3"), (socket, "-k 5"), (walks, "-k 4"), (walks, "-k 6")]))
