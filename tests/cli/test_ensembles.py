import json
import math
import random

from harness import ToolTest


class Ensembles(ToolTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        words = sorted({" ".join(dice.choices("ab", k=dice.randint(3, 12))) for _ in range(600)})
        dice.shuffle(words)
        rows = [f"{dice.choice('+-')} {word}\n" for word in words]
        self.write("train", "".join(rows[:300]))
        self.write("test", "".join(rows[300:]))

    def test_an_ensemble_saves_checks_and_scores_by_its_vote(self):
        got = self.report("infer", "train", "--method", "edsm", "--ensemble", "random",
                          "--members", 5, "-o", "m.json")
        self.assertEqual((got["members"], got["initial"]), (5, 5))
        self.assertIn(got["best_member"], range(5))
        each = [self.rows("check", "m.json", "test", "--member", i, status=1) for i in range(5)]
        for row, *votes in zip(self.rows("check", "m.json", "test", status=1), *each):
            share = sum(vote["accepted"] for vote in votes) / 5
            self.assertEqual((row["vote_share"], row["accepted"]), (share, share > 0.5))
        self.assertEqual(self.report("score", "m.json", "train")["accuracy"], 1)
        self.assertGreater(self.report("score", "m.json", "test")["disagreement"], 0.1)
        self.refuses(["check", "m.json", "test", "--member", 5], "--member")

    def test_a_vote_too_large_for_one_automaton_names_the_way_out(self):
        self.refuses(["infer", "train", "--method", "edsm", "--ensemble", "random", "-o", "m.dot"],
                     "--member N")

    def test_boosting_takes_a_validation_file(self):
        self.tool("infer", "train", "--method", "edsm", "--ensemble", "boost", "--members", 3,
                  "--validation", self.write("same", self.read("train")), "-o", "m.json")
        # Each member is right on all 300 of these traces, which gives odds of 301 to 1.
        self.assertEqual(json.loads(self.read("m.json"))["vote"]["weights"],
                         [round(16 * math.log(301)) / 16] * 3)

    def test_auto_says_what_it_picked(self):
        self.assertIn("Picked edsm", self.tool("infer", "train").stderr)
