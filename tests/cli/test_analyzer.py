import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, TOOL, ToolTest

ANALYZER = Path(TOOL).with_name("tracefold_protocols")
FIXTURE = ROOT / "tests/data/planted.c"


@unittest.skipUnless(ANALYZER.exists(), "the Clang example is not built")
class Analyzer(ToolTest):
    def test_it_reports_the_planted_faults_and_nothing_else(self):
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.folder), "file": str(FIXTURE),
              "arguments": ["cc", "-c", str(FIXTURE)]}]))
        # Clang's own libraries are not built with AddressSanitizer.
        done = subprocess.run([ANALYZER, ".", "out"], cwd=self.folder, capture_output=True,
                              text=True,
                              env={**os.environ, "ASAN_OPTIONS": "allow_user_poisoning=0"})
        planted = [(str(number), rule)
                   for number, line in enumerate(FIXTURE.read_text().splitlines(), 1)
                   for rule in re.findall(r"/\* ([a-z-]+) \*/", line)]
        self.assertEqual(re.findall(r":(\d+):\d+: warning: .*\[(.*)\]", done.stdout), planted,
                         done.stderr)
        [run] = json.loads(self.read("out/findings.sarif"))["runs"]
        self.assertEqual([result["ruleId"] for result in run["results"]],
                         [rule for _, rule in planted])
        self.assertIn("fclose", self.read("out/FILE.svg"))
