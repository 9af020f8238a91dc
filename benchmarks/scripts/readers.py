"""Times `infer` on each format against a bare parse with the same library."""

import random
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from timing import BIN, TOOL, best_costs, peak_megabytes, table

EVENTS = 2_000_000
PATTERN = r"^(?P<time>\S+) host app\[(?P<case>\d+)\]: (?P<event>\w+)"
LAYOUTS = {
    "CSV, 3 columns": ("csv", "case,activity,timestamp\n", "{case},{event},{time}\n"),
    "CSV, 6 columns, some quoted": ("csv", "case,activity,timestamp,who,cost,note\n",
                                    '{case},"{event}",{time},clerk {case},12.50,"seen, filed"\n'),
    "Raw log": ("regex", "", "{time} host app[{case}]: {event} for a user from 10.0.0.1\n"),
    "XES": ("xes", "<log>\n<trace>", '<event><string key="concept:name" value="{event}"/>'
                                     '<date key="time:timestamp" value="{time}"/></event>\n'),
}


def events(count: int) -> Iterator[dict[str, object]]:
    """A thousand cases are open at once, and each has 20 events on average."""
    dice, start = random.Random(1), datetime(2024, 1, 1)
    for i in range(count):
        yield {"case": i // 20 + dice.randrange(1000), "event": f"step_{dice.randrange(12)}",
               "time": (start + timedelta(seconds=i)).isoformat() + "+01:00"}


def row(name: str, path: Path) -> list[str]:
    kind, header, line = LAYOUTS[name]
    infer: list[object] = [TOOL, "infer", path, *(["--pattern", PATTERN] * (kind == "regex"))]
    peaks = []
    for count in (EVENTS // 2, EVENTS):
        with open(path, "w") as out:
            out.write(header)
            for i, event in enumerate(events(count)):
                out.write(line.format(**event))
                out.write("</trace><trace>" * (kind == "xes" and i % 20 == 9))
            out.write("</trace></log>" * (kind == "xes"))
        peaks.append(peak_megabytes(infer))
    ours, bare = best_costs(infer, [BIN / "bare_parse", kind, path, *[PATTERN] * (kind == "regex")],
                            runs=3)
    return [name, f"{ours.cpu:.2f}", f"{bare.cpu:.2f}", f"{ours.cpu / bare.cpu:.2f}",
            f"{(peaks[1] - peaks[0]) * 2**20 / (EVENTS / 2):.1f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        table(["Input", "`infer`, s", "Bare parse, s", "Ratio", "Bytes for each further event"],
              (row(name, Path(scratch) / "log") for name in LAYOUTS))
