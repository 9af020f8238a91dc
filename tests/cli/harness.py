"""Runs the tool, whose path is in the environment, in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
TOOL = os.environ.get("TRACEFOLD", str(ROOT / "build/release/bin/tracefold"))
HOSTILE = '<C-v> say"hi" back\\slash \\N\n</script> a&b &lt; =SUM(A1) größe 打开\n1 01 1.0\n'

needs_data = unittest.skipUnless(DATA.is_dir(), "the shared data folder is absent")


def sizes(report):
    return [report[key] for key in ("states", "transitions", "initial", "accepting")]


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def tool(self, *arguments, status=0, stdin="", **options):
        done = subprocess.run([TOOL, *map(str, arguments)], cwd=self.folder, input=stdin,
                              capture_output=True, encoding="utf-8", **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def rows(self, *arguments, **options):
        output = self.tool(*arguments, "--json", **options).stdout
        return [json.loads(line) for line in output.split("\n") if line]

    def report(self, *arguments, **options):
        [only] = self.rows(*arguments, **options)
        return only

    def refuses(self, arguments, *parts, **options):
        message = self.tool(*arguments, status=2, **options).stderr
        for part in parts:
            self.assertIn(part, message)
