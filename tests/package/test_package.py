"""A consumer outside the checkout builds and runs the README's program."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tests/package/consumer", self.folder / "consumer")
        shutil.copy(ROOT / "examples/quickstart.cpp", self.folder / "consumer")

    def consume(self, *definitions):
        build = self.folder / "consumer-build"
        call("cmake", "-GNinja", "-S", self.folder / "consumer", "-B", build, *definitions)
        call("cmake", "--build", build)
        self.assertEqual(call(build / "quickstart"), "5 states\n")

    def test_installed_and_moved_prefix(self):
        call("cmake", "-GNinja", "-S", ROOT, "-B", self.folder / "build")
        call("cmake", "--install", self.folder / "build", "--prefix", self.folder / "first")
        (self.folder / "first").rename(self.folder / "moved")
        self.consume(f"-DCMAKE_PREFIX_PATH={self.folder / 'moved'}")
