import os
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Misuse(unittest.TestCase):
    def test_a_missed_concept_is_named_in_a_short_message(self):
        concepts = ["event", "evidence_policy", "horizon_policy", "threshold_is_const",
                    "merge_is_const_and_returns_a_number", "merge_takes_kept_by_reference"]
        for case, concept in enumerate(concepts, start=1):
            with self.subTest(concept):
                done = subprocess.run(
                    [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only",
                     f"-I{HERE.parents[1]}/include", f"-DMISUSE={case}", HERE / "misuse.cpp"],
                    capture_output=True, text=True)
                self.assertEqual(done.stderr.count("error:"), 1)
                self.assertIn(concept, done.stderr)
                self.assertLess(len(done.stderr.splitlines()), 40)
