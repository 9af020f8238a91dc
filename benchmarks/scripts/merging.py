"""Times EDSM against FlexFringe, whole process against whole process.

usage: merging.py FLEXFRINGE_CHECKOUT
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from peer_flexfringe import FlexFringe
from timing import DATA, TOOL, best_costs, cost, generate, peak_megabytes, report, table

# States and strings: the densest Abbadingo problem of each size, and a sparser one.
DENSE = [(64, 4456), (128, 13894), (256, 36992), (512, 115000)]
SPARSER = [(256, 28413)]


def infer(train: Path, blues: str, out: Path, threads: int = 1) -> list[object]:
    return [TOOL, "infer", train, "--method", "edsm", "--blues", blues, "--threads", threads,
            "-o", out / "m.json", "-o", out / "m.dot"]


def rows(peer: FlexFringe, blues: str) -> Iterator[list[str]]:
    here = peer.scratch
    for states, strings in DENSE if blues == "all" else DENSE + SPARSER:
        train, test = (generate(here / part, part, states, strings, 1)
                       for part in ("train", "test"))
        one, two = best_costs(infer(train, blues, here), infer(train, blues, here, 2))
        accuracy = report("score", here / "m.json", test)["accuracy"]
        row = [f"{states}, {strings:,}", f"{one.wall:.3f}", "", "", f"{accuracy:.3f}"]
        # With all blues, FlexFringe would need many minutes for 512 states.
        if blues != "all" or states < 512:
            theirs = peer.cost(train, blues == "all").wall
            row[2:] = (f"{theirs:.2f}", f"{theirs / one.wall:.0f}",
                       f"{accuracy:.3f}, {peer.accuracy(test):.3f}")
        if blues == "all":
            yield [*row, f"{one.wall / two.wall:.2f}"]
        else:
            yield [*row, f"{peak_megabytes(infer(train, blues, here)):.1f}, "
                         f"{peer.peak_megabytes(train):.0f}"]


def stamina(peer: FlexFringe) -> list[str]:
    """Each run has an empty folder, since replacing a file makes ext4 wait for the disk."""
    def empty() -> Path:
        return Path(tempfile.mkdtemp(dir=peer.scratch))

    ours = theirs = 0.0
    for train in DATA.glob("stamina/*.train"):
        theirs += min(FlexFringe(peer.checkout, empty()).cost(train).wall for _ in range(3))
        ours += min(cost(infer(train, "heaviest", empty())).wall for _ in range(3))
    return ["StaMinA, all 40", f"{ours:.3f}", f"{theirs:.2f}", f"{theirs / ours:.0f}", "", ""]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        other = FlexFringe(Path(sys.argv[1]).resolve(), Path(scratch))
        common = ["tracefold, s", "FlexFringe, s", "Ratio", "Test accuracy of each"]
        table(["`heaviest`: states, strings", *common, "Peak MB of each"],
              [*rows(other, "heaviest"), stamina(other)])
        table(["`all`: states, strings", *common, "Speed-up on 2 threads"], rows(other, "all"))
