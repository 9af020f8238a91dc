"""What the comparison scripts share: the built programs, and timing whole processes."""

import json
import os
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / "release" / "bin"
TOOL = BIN / "tracefold"
DATA = ROOT.parent / "shared" / "data"

Command = Sequence[object]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def cost(command: Command, cwd: Path | None = None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL, cwd=cwd,
                               env={**os.environ, "LC_ALL": "C"})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def best_costs(*commands: Command, runs: int = 5) -> list[Cost]:
    """Takes turns, so that a busy moment hits all alike, and keeps each one's best."""
    rounds = [[cost(command) for command in commands] for _ in range(runs)]
    return [Cost(min(c.wall for c in own), min(c.cpu for c in own)) for own in zip(*rounds)]


def peak_megabytes(command: Command, cwd: Path | None = None) -> float:
    """Asks GNU time, since a child of Python starts with Python's own peak."""
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, errors="replace", cwd=cwd)
    return int(done.stderr.split()[-1]) / 1024


def report(*arguments: object) -> Any:
    """The JSON object that a command of the tool prints."""
    done = subprocess.run([str(TOOL), *map(str, arguments), "--json"], capture_output=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr.decode())
    return json.loads(done.stdout)


def size_of(model: Any) -> int:
    """As the paper counts it."""
    return 2 + sum(int(model[key]) for key in ("states", "transitions", "initial", "accepting"))


def generate(path: Path, *arguments: object) -> Path:
    with open(path, "wb") as out:
        subprocess.run([str(BIN / "generate"), *map(str, arguments)], stdout=out, check=True)
    return path


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, a row as soon as it is known."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
