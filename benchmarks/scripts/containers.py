"""Measures the library's own containers, JSON numbers and process spawning against Boost's.

Each stand-in in benchmarks/on_boost takes the place of one header. A figure is a ratio of times:
with Boost, over the library as it is.
"""

import subprocess
import tempfile
from pathlib import Path

from timing import ROOT, TOOL, best_costs, generate, table

FOLDERS = {"block_list": "detail", "tag_table": "detail", "sequence_set": "detail",
           "name_cache": "io/detail/text"}
FLAGS = ["-std=c++20", "-O3", "-DNDEBUG", f"-I{ROOT}/include", "-DUSE_OS_TZDB=1",
         "-DONLY_C_LOCALE=1"]

BOOST_JSON = """#include <boost/json/src.hpp>
#include <tracefold/io/source.hpp>
int main(int, char** words) {
  boost::json::monotonic_resource memory;
  auto input = tracefold::io::open_file(words[1]).value();
  return boost::json::parse(input.whole(1U << 30U).value(), &memory).is_null();
}"""
OWN_JSON = """#include <tracefold/io/json.hpp>
int main(int, char** words) {
  auto input = tracefold::io::open_file(words[1]).value();
  return tracefold::io::read_json(input).has_error();
}"""
BOOST_PROCESS = """#define BOOST_PROCESS_USE_STD_FS
#include <tracefold/io/source.hpp>
#include <boost/process.hpp>
int main() {
  namespace bp = boost::process;
  bp::opstream input;
  bp::child dot(bp::search_path("dot"), "-Tsvg", bp::std_in < input, bp::std_out > bp::null);
  input << "digraph{}" << std::flush;
  input.pipe().close();
  dot.wait();
}"""
OWN_PROCESS = """#include <tracefold/io/graphviz.hpp>
int main() { return tracefold::io::render("digraph{}", "svg").has_error(); }"""


def build(source: Path, program: Path, *first_flags: str) -> list[object]:
    return ["c++", *first_flags, *FLAGS, source, "-o", program, "-lcsv", "-ldate-tz"]


def with_stand_in(folder: Path, name: str) -> str:
    """The flag that puts one stand-in before the library's header."""
    place = folder / name / "tracefold" / FOLDERS[name] / f"{name}.hpp"
    place.parent.mkdir(parents=True, exist_ok=True)
    place.write_text((ROOT / "benchmarks/on_boost" / place.name).read_text())
    return f"-I{folder / name}"


def job_times(folder: Path, log: Path, *flags: str) -> dict[str, float]:
    command = build(ROOT / "benchmarks/containers.cpp", folder / "jobs", *flags)
    subprocess.run(list(map(str, command)), check=True)
    lines = subprocess.check_output([folder / "jobs", log], text=True).splitlines()
    return {job: float(seconds) for job, seconds in map(str.split, lines)}


def compare_programs(folder: Path, boost: str, own: str, *arguments: object) -> list[str]:
    for name, text in [("boost", boost), ("own", own)]:
        (folder / f"{name}.cpp").write_text(text)
    programs = [folder / "boost", folder / "own"]
    builds = best_costs(*(build(one.with_suffix(".cpp"), one) for one in programs), runs=1)
    runs = best_costs(*([one, *arguments] for one in programs), runs=9)
    return [f"{theirs.wall / ours.wall:.2f}" for theirs, ours in (runs, builds)]


def main(folder: Path) -> None:
    log = generate(folder / "log", "log", 20_000_000, 50, 6, 1)
    own = job_times(folder, log)
    table(["Replaced", *own], (
        [name, *(f"{seconds / own[job]:.2f}" for job, seconds
                 in job_times(folder, log, with_stand_in(folder, name)).items())]
        for name in FOLDERS))
    model = folder / "model.json"
    subprocess.run([TOOL, "infer", log, "-k", "6", "--reduce", "none", "-o", model], check=True,
                   capture_output=True)
    table(["Replaced", "Running", "Compiling"],
          [["JSON numbers", *compare_programs(folder, BOOST_JSON, OWN_JSON, model)],
           ["Spawning", *compare_programs(folder, BOOST_PROCESS, OWN_PROCESS)]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
