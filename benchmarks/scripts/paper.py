"""Regenerates Tables I to IV and Figures 7 and 8 of Busany, Maoz and Yulazari."""

import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean, median
from typing import Any

from plots import line_chart
from timing import BIN, DATA, ROOT, TOOL, report, size_of, table

LOGS = [*(path.with_suffix(".traces") for path in sorted(DATA.glob("paper/*.dot"))),
        *(DATA / "logs" / name for name in ["SocketCalls.traces", "ZipOutputStream.traces",
                                            "receipt.csv", "bpic2012.xes.gz", "web-desktop.log"])]
KS = ["2", "4", "6", "8", "10"]


def traces_of(log: Path, model: Path) -> str:
    """The distinct traces as JSON Lines, which a model with a large enough k spells out."""
    if log.suffix == ".traces":
        return "".join(json.dumps(line.split()) + "\n" for line in log.read_text().splitlines())
    report("infer", log, "-k", 1000, "--reduce", "none", "-o", model)
    return subprocess.check_output([TOOL, "sample", model, "--cover", "--json"], text=True)


def table_one_row(log: Path, model: Path) -> list[float]:
    report("infer", log, "-k", 1, "-o", model)
    events = random.Random(1).choices(json.loads(model.read_text())["events"], k=4)
    row: list[float] = []
    for k in (3, 4, 5):
        plain = size_of(report("infer", log, "-k", k, "--reduce", "none"))
        rates, savings = [], []
        for event in events:
            mixed = report("infer", log, "-k", 1, f"--k-for={k}:{event}", "--reduce", "none",
                           "-o", model)
            savings.append(1 - size_of(mixed) / plain)
            rates.append(report("precision", model, log, "--around", event)["filter_rate"])
        row += [mean(rate for rate in rates if rate is not None), mean(savings)]
    return row


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch) / "m.json"
        first = {log.name.split(".")[0]: table_one_row(log, saved) for log in LOGS}
        times = [json.loads(subprocess.check_output([BIN / "paper_times"], text=True,
                                                    input=traces_of(log, saved))) for log in LOGS]
    names = list(first)
    first["Mean rate, median saving"] = [(median if i % 2 else mean)(column)
                                         for i, column in enumerate(zip(*first.values()))]
    first["The paper"] = [0.7539, 0.4745, 0.8330, 0.5934, 0.8628, 0.6073]
    table(["Table I", *(f"{what}, k' = {k}" for k in (3, 4, 5) for what in ("Rate", "Saving"))],
          ([name, *(f"{value:.0%}" for value in row)] for name, row in first.items()))

    def over_logs(value: Callable[[Any], Any],
                  middle: Callable[[Iterable[float]], float] = median) -> list[float]:
        return [middle(value(log["reduction"][i]) for log in times) for i in range(len(KS))]

    timed = {"Algorithm 3": over_logs(lambda one: one["past"]),
             "O(m log n) refinement": over_logs(lambda one: one["refinement"]),
             "Kanellakis-Smolka": over_logs(lambda one: one["baseline"])}
    rows: dict[str, list[float]] = {
        **{f"II: {name}, ms": values for name, values in timed.items()},
        "II: the paper's Algorithm 3, ms": [17, 40, 62, 84, 82],
        "II: the paper's Kanellakis-Smolka, ms": [93.5, 1705.5, 13196.5, 15784, 18980.5],
        "III: Kanellakis-Smolka rounds": over_logs(lambda one: one["rounds"], mean),
        "III: the paper": [2.81, 132.31, 198.87, 225.81, 234.5],
        "IV: size": over_logs(lambda one: one["size"]),
        "IV: reduced size": over_logs(lambda one: one["reduced"]),
        "IV: saving, %": over_logs(lambda one: 100 - 100 * one["reduced"] / one["size"]),
        "IV: the paper's saving, %": [36.85, 22.37, 28.40, 21.49, 16.82]}
    table(["Tables II to IV, k =", *KS],
          ([name, *(f"{value:.0f}" if value > 99 else f"{value:.3g}" for value in row)]
           for name, row in rows.items()))
    overheads = [mean(log["mk_tails"]) / log["k_tails"] - 1 for log in times]
    print(f"\nFigure 7: mk-Tails takes {mean(overheads):.0%} more time on average, "
          f"from {min(overheads):.0%} to {max(overheads):.0%}.")
    line_chart(ROOT / "docs/images/paper-figure-7.svg", "Milliseconds to infer", names,
               {"k-Tails": [log["k_tails"] for log in times],
                "mk-Tails": [mean(log["mk_tails"]) for log in times]}, logarithmic=True)
    line_chart(ROOT / "docs/images/paper-figure-8.svg", "Median milliseconds to reduce, by k", KS,
               timed, logarithmic=True)
