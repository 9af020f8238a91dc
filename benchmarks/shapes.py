"""Times commands on awkward shapes, at a size and at ten times that size."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from timing import TOOL, cost, table

Shape = Callable[[int, random.Random], Iterable[str]]
PATIENCE = 30


def words(count: int, names: int, dice: random.Random) -> str:
    return " ".join(f"e{number}" for number in dice.choices(range(names), k=count))


def signed(shape: Shape) -> Shape:
    """Each trace with a label, by its first event."""
    return lambda n, dice: (f"{'+-'[sum(line[:6].encode()) % 2]} {line}" for line in shape(n, dice))


def traces(names: int) -> Shape:
    return lambda n, dice: (words(20, names, dice) for _ in range(n // 20))


def ring(is_closed: bool) -> Shape:
    return lambda n, _: [f"des (0, {n}, {n + 1})",
                         *(f"({i}, a, {(i + 1) % n if is_closed else i + 1})" for i in range(n))]


# The shape, the larger size in events, and the command, in which LOG and MODEL are filled in.
CASES: dict[str, tuple[Shape, int, str]] = {
    "2 names": (traces(2), 10**7, "infer LOG"),
    "100,000 names": (traces(10**5), 2 * 10**6, "infer LOG -o MODEL"),
    "one trace": (lambda n, dice: [words(n, 20, dice)], 10**7, "infer LOG"),
    "traces of one event": (lambda n, _: ["a", "b"] * (n // 2), 10**7, "infer LOG"),
    "equal traces": (lambda n, dice: [words(20, 20, dice)] * (n // 20), 10**7, "infer LOG -k 64"),
    "different traces, k = 1": (traces(20), 10**7, "infer LOG -k 1"),
    "different traces, k = 64": (traces(20), 2 * 10**6, "infer LOG -k 64"),
    "long shared prefixes": (lambda n, dice: ("a b " * 500 + words(3, 9, dice)
                                              for _ in range(n // 1000)), 10**7, "infer LOG -k 64"),
    "open cases, 3 events each": (lambda n, _: ["case,event", *(f"{i % (n // 3)},e{i % 7}"
                                                                for i in range(n))],
                                  3 * 10**6, "infer LOG"),
    "chain": (ring(False), 10**6, "convert LOG --reduce best"),
    "cycle": (ring(True), 10**6, "diff LOG LOG"),
    "100,000 names, check": (traces(10**5), 10**6, "check MODEL LOG"),
    "100,000 names, precision": (traces(10**5), 10**6, "precision MODEL LOG"),
    "100,000 names, cover": (traces(10**5), 10**6, "sample MODEL --cover"),
    "100,000 names, edsm": (signed(traces(10**5)), 4 * 10**5, "infer LOG --method edsm"),
    "100,000 names, auto": (signed(traces(10**5)), 4 * 10**5, "infer LOG"),
    "100,000 names, bayes": (traces(10**5), 4 * 10**5, "infer LOG --method bayes"),
    "one trace, bayes": (lambda n, dice: [words(n, 20, dice)], 10**6, "infer LOG --method bayes"),
}


def seconds(shape: Shape, size: int, command: str, folder: Path) -> float:
    log, model = folder / "log", folder / "m.json"
    log.write_text("\n".join(shape(size, random.Random(1))) + "\n")
    if command.split()[1] == "MODEL":
        cost([TOOL, "infer", log, "-o", model])
    filled = [{"LOG": log, "MODEL": model}.get(word, word) for word in command.split()]
    try:
        return cost(["timeout", PATIENCE, TOOL, *filled, "--threads", 1]).wall
    except subprocess.CalledProcessError:
        return float("nan")


def row(name: str, folder: Path) -> list[str]:
    shape, size, command = CASES[name]
    small, large = (seconds(shape, n, command, folder) for n in (size // 10, size))
    return [name, f"`{command}`", f"{size:,}", f"{large:.2f}", f"{large / small:.1f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table(["Shape", "Command", "Events", "Seconds", "Over a tenth of the input"],
              (row(name, Path(scratch)) for name in CASES if " ".join(sys.argv[1:]) in name))
