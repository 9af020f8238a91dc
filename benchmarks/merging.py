"""Times EDSM against FlexFringe, whole process against whole process.

usage: merging.py FLEXFRINGE_CHECKOUT
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from peer_flexfringe import FlexFringe
from timing import DATA, TOOL, best_costs, generate, peak_megabytes, report, table

# States and strings: the densest Abbadingo problem of each size, and a sparser one.
DENSE = [(64, 4456), (128, 13894), (256, 36992), (512, 115000)]
SPARSER = [(256, 28413)]


def infer(train: Path, blues: str, out: Path, threads: int = 1) -> list[object]:
    return [TOOL, "infer", train, "--method", "edsm", "--blues", blues, "--threads", threads,
            "-o", out / "m.json", "-o", out / "m.dot"]


def rows(peer: FlexFringe, blues: str) -> Iterator[list[str]]:
    here = peer.scratch
    # With all blues, FlexFringe would need many minutes for 512 states.
    for states, strings in DENSE[:3] if blues == "all" else DENSE + SPARSER:
        train, test = (generate(here / part, part, states, strings, 1)
                       for part in ("train", "test"))
        theirs = peer.cost(train, blues == "all").wall
        one, two = best_costs(infer(train, blues, here), infer(train, blues, here, 2), runs=3)
        accuracy = report("score", here / "m.json", test)["accuracy"]
        row = [f"{states}, {strings:,}", f"{one.wall:.3f}", f"{theirs:.2f}",
               f"{theirs / one.wall:.0f}", f"{accuracy:.3f}, {peer.accuracy(test):.3f}"]
        if blues == "all":
            yield [*row, f"{one.wall / two.wall:.2f}"]
        else:
            yield [*row, f"{peak_megabytes(infer(train, blues, here)):.1f}, "
                         f"{peer.peak_megabytes(train):.0f}"]


def stamina(peer: FlexFringe) -> list[str]:
    problems = sorted(DATA.glob("stamina/*.train"))
    theirs = sum(peer.cost(train).wall for train in problems)
    ours = sum(best_costs(infer(train, "heaviest", peer.scratch))[0].wall for train in problems)
    return ["StaMinA, all 40", f"{ours:.3f}", f"{theirs:.2f}", f"{theirs / ours:.0f}", "", ""]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        other = FlexFringe(Path(sys.argv[1]).resolve(), Path(scratch))
        common = ["tracefold, s", "FlexFringe, s", "Ratio", "Test accuracy of each"]
        table(["`heaviest`: states, strings", *common, "Peak MB of each"],
              [*rows(other, "heaviest"), stamina(other)])
        table(["`all`: states, strings", *common, "Speed-up on 2 threads"], rows(other, "all"))
