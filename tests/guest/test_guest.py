"""The library in other people's build settings."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def output_of(compiler, *flags, threads, sources=("guest.cpp", "second_unit.cpp")):
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "guest"
        subprocess.run([compiler, "-Wall", "-Wextra", "-Werror", f"-I{HERE.parents[1]}/include",
                        *flags, *(HERE / name for name in sources), "-o", program],
                       check=True)
        # ThreadSanitizer cannot cope with the address randomisation of some kernels.
        fixed = ["setarch", "-R"] * (subprocess.run(["setarch", "-R", "true"]).returncode == 0)
        return subprocess.check_output([*fixed, program, str(threads)], text=True)


class Guest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.bare = output_of("c++", "-std=c++20", "-fno-exceptions", "-fno-rtti",
                             HERE / "no_threads.cpp", threads=1)

    def test_without_exceptions_rtti_or_threads(self):
        self.assertGreater(len(set(self.bare.split())), 2)

    def test_a_warm_monitor_does_not_allocate(self):
        self.assertEqual(output_of("c++", "-std=c++20", threads=1, sources=["warm_monitor.cpp"]),
                         "0 allocations\n")

    @unittest.skipUnless(shutil.which("clang++-19") and Path("/usr/include/c++/v1").exists(),
                         "needs clang 19 and libc++")
    def test_cpp23_with_libcxx_under_thread_sanitizer_gives_the_same(self):
        self.assertEqual(self.bare, output_of("clang++-19", "-std=c++23", "-stdlib=libc++",
                                              "-fsanitize=thread", threads=3))
