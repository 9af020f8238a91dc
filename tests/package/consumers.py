"""A project outside the checkout that builds and runs the README's program."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout or done.stderr


class ConsumerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tests/package/consumer", self.folder / "consumer")
        for program in ("examples/quickstart.cpp", "test_package/extras.cpp"):
            shutil.copy(ROOT / program, self.folder / "consumer")

    def consume(self, *definitions):
        build = self.folder / "consumer-build"
        call("cmake", "-GNinja", "-S", self.folder / "consumer", "-B", build,
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *definitions)
        call("cmake", "--build", build)
        self.assertEqual(call(build / "quickstart"), "5 states\n")
        compiled = json.loads((build / "compile_commands.json").read_text())
        self.assertLessEqual({Path(one["file"]).stem for one in compiled}, {"quickstart", "extras"})
        for one in compiled:
            self.assertNotIn(" -W", one["command"])
        return build
