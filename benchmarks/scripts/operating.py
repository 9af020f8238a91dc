"""The default model, `rank` and `compare`, on the shared logs and on generated machines.

usage: operating.py [HDFS_LOGHUB_FOLDER]
"""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from timing import DATA, TOOL, best_costs, generate, report, table

Trace = list[str]
Machine = list[dict[str, int]]  # The event "" ends a run.
HDFS_NORMAL_RUNS = 553_366


def save(traces: list[Trace], path: Path) -> Path:
    path.write_text("".join(json.dumps(trace) + "\n" for trace in traces))
    return path


def rows(*arguments: object) -> list[Any]:
    done = subprocess.run([str(TOOL), *map(str, arguments), "--json"], capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def real_logs() -> dict[str, list[Trace]]:
    logs = {path.stem: [line.split() for line in path.read_text().splitlines() if line]
            for path in sorted(DATA.glob("logs/*.traces"))}
    blocks = (DATA / "logs/web-desktop.log").read_text().split("--\n")
    logs["web-desktop"] = [block.splitlines() for block in blocks if block]
    for name, file, case, event in [("receipt", "receipt.csv", "case:concept:name", "concept:name"),
                                    ("OpenSSH", "OpenSSH_2k.log_structured.csv", "Pid", "EventId")]:
        cases = defaultdict(list)
        for row in csv.DictReader((DATA / "logs" / file).read_text().splitlines()):
            cases[row[case]].append(row[event])
        logs[name] = list(cases.values())
    return logs


def on_real_log(name: str, traces: list[Trace], here: Path) -> list[object]:
    dice = random.Random(1)
    rejected, different = [], 0
    for split in range(40):
        dice.shuffle(traces)
        half, fifth = len(traces) // 2, len(traces) // 5
        different += report("compare", save(traces[:half], here / "a"),
                            save(traces[half:], here / "b"))["different"]
        if split < 5:
            report("infer", save(traces[fifth:], here / "a"), "-o", here / "m.json")
            verdicts = rows("check", here / "m.json", save(traces[:fifth], here / "b"))
            rejected.append(statistics.mean(not row["accepted"] for row in verdicts))
    return [name, f"{statistics.mean(rejected):.1%}, {max(rejected):.1%}", f"{different} of 40"]


def random_machine(dice: random.Random) -> Machine:
    states, events = dice.randint(5, 16), [f"e{i}" for i in range(dice.randint(8, 30))]
    machine: Machine = []
    for state in range(states):
        first, *others = dice.sample(events, dice.randint(2, 4))
        machine.append({first: (state + 1) % states, **{e: dice.randrange(states) for e in others}})
    for state in dice.sample(range(1, states), states // 3):
        machine[state][""] = 0
    return machine


def walk(machine: Machine, dice: random.Random) -> Trace:
    trace, state = [], 0
    while event := dice.choice(list(machine[state])):
        trace.append(event)
        state = machine[state][event]
    return trace


def accepts(machine: Machine, trace: Trace) -> bool:
    state: int | None = 0
    for event in [*trace, ""]:
        state = None if state is None else machine[state].get(event)
    return state is not None


def fault(machine: Machine, dice: random.Random) -> Trace:
    """A walk with one event inserted, deleted or replaced, which the machine rejects."""
    events = sorted({event for steps in machine for event in steps if event})
    while True:
        trace = walk(machine, dice)
        place = dice.randrange(len(trace))
        inserted, deleted = dice.choice([(1, 0), (0, 1), (1, 1)])
        trace[place:place + deleted] = dice.choices(events, k=inserted)
        if trace and not accepts(machine, trace):
            return trace


def on_machine(seed: int, here: Path) -> list[float]:
    dice = random.Random(seed)
    machine = random_machine(dice)
    learnt = report("infer", save([walk(machine, dice) for _ in range(1000)], here / "a"),
                    "-o", here / "m.json")
    logs = [save([draw(machine, dice) for _ in range(300)], here / draw.__name__)
            for draw in (walk, fault)]
    model = here / "m.json"
    kept, let_through = (statistics.mean(row["accepted"] for row in rows("check", model, log))
                         for log in logs)
    good, bad = ([row["score"] for row in rows("rank", model, log)] for log in logs)
    return [statistics.harmonic_mean([kept, 1 - let_through]),
            learnt["transitions"] / sum(len(steps.keys() - {""}) for steps in machine),
            statistics.mean((b > g) + (b == g) / 2 for g in good for b in bad)]


def timed_cases(path: Path, dice: random.Random, branch: float, slowdown: float) -> Path:
    lines = ["case,event,timestamp"]
    for case in range(600):
        time = 0.0
        middle = ["review", "fix"] if dice.random() < branch else ["pass"]
        for event in ["open", "check", *middle, *["edit"] * dice.randrange(3), "ship", "close"]:
            time += dice.lognormvariate(3, 1) * (slowdown if event == "ship" else 1)
            lines.append(f"{case},{event},{time:.3f}")
    path.write_text("\n".join(lines))
    return path


def found_first(expected: tuple[str, str], branch: float, slowdown: float, here: Path) -> str:
    dice = random.Random(1)
    firsts = [report("compare", timed_cases(here / "a", dice, 0.1, 1),
                     timed_cases(here / "b", dice, branch, slowdown))["findings"][:1]
              for _ in range(100)]
    return f"{sum((one['kind'], one['event']) == expected for first in firsts for one in first)}%"


def hdfs(folder: Path, here: Path) -> list[object]:
    """False alarms come from ten-fold cross-validation of the training file."""
    texts = [(folder / name).read_text() for name in ("hdfs_train", "hdfs_test_abnormal")]
    normal, faulty = ([line.split(",")[1].split() for line in text.splitlines()] for text in texts)

    def odd(training: list[Trace], unseen: list[Trace]) -> int:
        report("infer", save(training, here / "a"), "-o", here / "m.json")
        return sum(row["odd"] for row in rows("rank", here / "m.json", save(unseen, here / "b")))

    alarms = sum(odd([trace for i, trace in enumerate(normal) if i % 10 != fold], normal[fold::10])
                 for fold in range(10))
    found = odd(normal, faulty)
    f1 = 2 * found / (found + len(faulty) + alarms / len(normal) * HDFS_NORMAL_RUNS)
    return [f"{found / len(faulty):.3f}", f"{alarms} of {len(normal)}", f"{f1:.3f}"]


def speed(names: int, branching: int, here: Path) -> list[object]:
    log = generate(here / "log", "log", 20_000_000, names, branching, 1)
    model = here / "m.json"
    plain, default, check, rank, compare = (spent.wall for spent in best_costs(
        [TOOL, "infer", log, "-k", 2], [TOOL, "infer", log, "-o", model],
        [TOOL, "check", model, log], [TOOL, "rank", model, log], [TOOL, "compare", log, log],
        runs=2))
    return [f"{names}, {branching}", f"{default / plain:.1f}", f"{rank / check:.1f}",
            f"{compare / check / 2:.1f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        table(["Log", "Unseen runs rejected: mean, worst", "Halves called different"],
              (on_real_log(*log, work) for log in real_logs().items()))
        columns = zip(*(on_machine(seed, work) for seed in range(20)))
        table(["BCR", "Size over the true one", "AUC of rank"],
              [[f"{statistics.mean(one):.3f} ({min(one):.3f} to {max(one):.3f})"
                for one in columns]])
        table(["A branch is found first", "A slow step is found first"],
              [[found_first(("frequency", "review"), 0.25, 1, work),
                found_first(("duration", "ship"), 0.1, 2, work)]])
        table(["HDFS: recall", "False alarms", "F1"],
              (hdfs(Path(name), work) for name in sys.argv[1:]))
        table(["Names, branching", "infer over -k 2", "rank over check", "compare over two checks"],
              (speed(*shape, work) for shape in [(20, 3), (50, 6), (40, 40)]))
