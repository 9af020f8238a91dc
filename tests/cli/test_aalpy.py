"""Exchange with AALpy. Set AALPY to a checkout of it, and install pydot, to run these."""

import os
import sys
import unittest
from pathlib import Path

from harness import ROOT, ToolTest

AALPY = Path(os.environ.get("AALPY", "absent"))


@unittest.skipUnless(AALPY.is_dir(), "needs a checkout of AALpy")
class Aalpy(ToolTest):
    def test_it_gives_a_determinized_model_our_verdicts(self):
        sys.path.append(str(AALPY))
        from aalpy.utils import load_automaton_from_file

        log = ROOT / "tests/data/figure1.traces"
        self.tool("infer", log, "-k", 1, "-o", "m.json")
        self.tool("convert", "m.json", "--determinize", "-o", "m.dot")
        machine = load_automaton_from_file(self.folder / "m.dot", "dfa")
        for trace in map(str.split, log.read_text().splitlines()):
            prefixes = "".join(" ".join(trace[:end + 1]) + "\n" for end in range(len(trace)))
            ours = self.rows("check", "m.json", "-", stdin=prefixes, status=1)
            self.assertEqual(machine.execute_sequence(machine.initial_state, trace),
                             [row["accepted"] for row in ours])

    def test_none_of_its_models_is_the_empty_language(self):
        models = sorted(AALPY.glob("DotModels/**/*.dot"))
        self.assertGreater(len(models), 50)
        for model in models:
            with self.subTest(model.name):
                self.assertGreater(self.report("convert", model)["accepting"], 0)
        self.tool("diff", *sorted(AALPY.glob("DotModels/TLS/*.dot"))[:2], status=1)

    def test_mealy_machines_go_both_ways(self):
        sys.path.append(str(AALPY))
        from aalpy.utils import bisimilar, load_automaton_from_file, save_automaton_to_file

        theirs = load_automaton_from_file(AALPY / "DotModels/TCP/TCP_Linux_Client.dot", "mealy")
        save_automaton_to_file(theirs, str(self.folder / "theirs"))
        self.tool("convert", "theirs.dot", "-o", "ours.dot")
        ours = load_automaton_from_file(self.folder / "ours.dot", "mealy")
        self.assertTrue(bisimilar(ours, theirs))
        inputs = sorted(theirs.get_input_alphabet())[::-1] * 2
        self.assertEqual(self.report("respond", "theirs.dot", *inputs)["outputs"],
                         theirs.execute_sequence(theirs.initial_state, inputs))
