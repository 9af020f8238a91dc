"""Measures compile time, the explorer's answers, and the MPI example if its path is given.

usage: embedding.py [TRACEFOLD_MPI]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from timing import DATA, ROOT, TOOL, best_costs, generate, table

USED = ["tails/mk_tails.hpp", "automata/quotient.hpp", "reduce/past_equivalence.hpp"]


def dependencies(names: list[str]) -> set[str]:
    found, waiting = set[str](), [f"tracefold/{name}" for name in names]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            if name.startswith("tracefold/"):
                waiting += re.findall(r"#include <(.*)>", (ROOT / "include" / name).read_text())
    return {name for name in found if not name.startswith("tracefold/")}


def compile_ratio(folder: Path, headers: list[str], *compiler: str) -> str:
    (folder / "used.cpp").write_text((ROOT / "examples/quickstart.cpp").read_text().replace(
        "#include <tracefold/tracefold.hpp>",
        "\n".join(f"#include <tracefold/{name}>" for name in headers)))
    (folder / "bare.cpp").write_text("".join(
        f"#include <{name}>\n" for name in sorted({"iostream", *dependencies(headers)})))
    used, bare = best_costs(*([*compiler, "-std=c++20", f"-I{ROOT}/include", "-c", folder / name,
                               "-o", folder / "out.o"]
                              for name in ("used.cpp", "bare.cpp")), runs=3)
    return f"{used.cpu:.1f} s, {used.cpu / bare.cpu:.1f} times"


def compile_times(folder: Path) -> None:
    table(["Compiler", "Its three headers", "`tracefold.hpp`"],
          ([f"`{compiler} {level}`", *(compile_ratio(folder, headers, compiler, level)
                                       for headers in (USED, ["tracefold.hpp"]))]
           for compiler in filter(shutil.which, ["g++", "clang++-19"]) for level in ("-O0", "-O2")))


def explorer() -> None:
    start = time.perf_counter()
    with subprocess.Popen([TOOL, "explore", DATA / "logs/bpic2012.xes.gz"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout is not None
        url = server.stdout.readline().strip()
        print(f"The explorer loads in {1000 * (time.perf_counter() - start):.0f} ms")
        for k, raised in [(1, 3), (2, 4), (5, 6)]:
            settings = {"method": "ktails", "k": k, "k_for": {"O_CREATED": raised}, "focus": None,
                        "reduce": "both", "around": ["O_CREATED"], "min_count": 1}
            start = time.perf_counter()
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                url + "api/model", json.dumps(settings).encode()).read()
            print(f"  k = {k}, one at {raised}: {1000 * (time.perf_counter() - start):.0f} ms")
        server.terminate()


def cluster(program: str, folder: Path) -> None:
    shard = generate(folder / "shard", "log", 20_000_000, 50, 6, 1)
    subprocess.run(["mpirun", "-n", "2", "--oversubscribe", "--mca", "btl", "self,vader", "--mca",
                    "oob_tcp_if_include", "lo", *["--allow-run-as-root"] * (os.geteuid() == 0),
                    program, "tails", folder / "m.json", "2", shard, shard], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compile_times(Path(scratch))
        explorer()
        if sys.argv[1:]:
            cluster(sys.argv[1], Path(scratch))
