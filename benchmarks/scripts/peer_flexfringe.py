"""Runs FlexFringe, from a checkout that was built elsewhere, and reads the model that it writes."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from timing import Cost, cost, peak_megabytes

ALL_BLUES = ["--largestblue", "0", "--extend", "1"]


@dataclass(frozen=True)
class FlexFringe:
    checkout: Path
    scratch: Path

    def command(self, train: Path, all_blues: bool) -> list[object]:
        # It writes beside its input.
        copy = shutil.copyfile(train, self.scratch / "peer.train")
        options = ALL_BLUES if all_blues else []
        return [self.checkout / "flexfringe", "--ini", self.checkout / "ini/edsm.ini", *options,
                copy]

    def cost(self, train: Path, all_blues: bool = False) -> Cost:
        return cost(self.command(train, all_blues), cwd=self.scratch)

    def peak_megabytes(self, train: Path) -> float:
        return peak_megabytes(self.command(train, all_blues=False), cwd=self.scratch)

    def accuracy(self, test: Path) -> float:
        """Of the model from the last run."""
        model = json.loads((self.scratch / "peer.train.ff.final.json").read_text(), strict=False)
        step = {(edge["source"], edge["name"]): edge["target"] for edge in model["edges"]}
        positive = str(model["types"].index("1"))
        accepting = {str(node["id"]) for node in model["nodes"]
                     if (node["data"].get("final_counts") or {}).get(positive)}
        rows = [line.split() for line in test.read_text().splitlines()[1:]]
        right = 0
        for label, _, *events in rows:
            state = "-1"
            for event in events:
                state = step.get((state, event), "")
            right += (state in accepting) == (label == "1")
        return right / len(rows)
