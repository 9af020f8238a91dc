"""Learns real protocol machines from random walks, beside AALpy's RPNI and EDSM.

usage: mealy.py AALPY_CHECKOUT

AALpy needs pydot. A walk counts as an error if any of its outputs is wrong.
"""

import importlib
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from timing import TOOL, cost, table

MACHINES = ["TLS/OpenSSL_1.0.2_server_regular", "TLS/NSS_3.17.4_server_regular", "Bluetooth/CC2650",
            "MQTT/mosquitto__two_client_will_retain", "TCP/TCP_Linux_Client",
            "TCP/tcp_server_ubuntu_trans"]
TEST_WALKS = 2000
Walk = list[tuple[str, str]]


def word(text: object) -> str:
    return re.sub(r"[\s/]", "_", str(text).strip())


def walks_of(machine: Any, count: int, dice: random.Random) -> list[Walk]:
    inputs = sorted(machine.get_input_alphabet())
    drawn = [dice.choices(inputs, k=dice.randint(5, 25)) for _ in range(count)]
    return [list(zip(map(word, walk),
                     map(word, machine.execute_sequence(machine.initial_state, walk))))
            for walk in drawn]


def save(walks: list[Walk], path: Path) -> Path:
    path.write_text("".join(" ".join(map("/".join, walk)) + "\n" for walk in walks))
    return path


def ours(train: list[Walk], test: list[Walk]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        here = Path(scratch)
        spent = cost([TOOL, "infer", save(train, here / "train"), "--method", "mealy", "--format",
                      "lines", "-o", here / "m.json"])
        done = subprocess.run([TOOL, "check", here / "m.json", save(test, here / "test"),
                               "--format", "lines", "--rejected"], capture_output=True)
    return done.stdout.count(b"\n") / len(test), spent.cpu


def is_right(state: Any, walk: Walk) -> bool:
    for request, response in walk:
        if state.output_fun.get(request) != response:
            return False
        state = state.transitions[request]
    return True


def peer(learner: Any, train: list[Walk], test: list[Walk]) -> tuple[float, float]:
    data = [(tuple(request for request, _ in walk[:end + 1]), walk[end][1])
            for walk in train for end in range(len(walk))]
    start = time.process_time()
    model = learner(data, "mealy", print_info=False)
    spent = time.process_time() - start
    return statistics.mean(not is_right(model.initial_state, walk) for walk in test), spent


def problem(checkout: Path, name: str, factor: int, seed: int = 1) -> list[list[Walk]]:
    machine = importlib.import_module("aalpy").load_automaton_from_file(
        checkout / f"DotModels/{name}.dot", "mealy")
    transitions = len(machine.states) * len(machine.get_input_alphabet())
    dice = random.Random(seed)
    return [walks_of(machine, count, dice) for count in (factor * transitions, TEST_WALKS)]


def row(checkout: Path, name: str, factor: int) -> list[object]:
    aalpy = importlib.import_module("aalpy.learning_algs")
    train, test = problem(checkout, name, factor)
    errors, seconds = zip(ours(train, test), peer(aalpy.run_RPNI, train, test),
                          peer(aalpy.run_EDSM, train, test))
    return [Path(name).name.split("_")[0], len(train), *(f"{share:.1%}" for share in errors),
            f"{seconds[2] / seconds[0]:.0f}"]


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    table(["Machine", "Walks", "Errors", "AALpy's RPNI", "AALpy's EDSM", "Speed over its EDSM"],
          (row(Path(sys.argv[1]), name, factor) for name in MACHINES for factor in (1, 4)))
