import itertools
import random

from harness import ToolTest


def parity_rows(longest):
    """Every word of a and b, which is positive if its a's are even in number."""
    return [["-" if word.count("a") % 2 else "+", *word]
            for length in range(longest + 1) for word in itertools.product("ab", repeat=length)]


def flipped(row):
    return ["+" if row[0] == "-" else "-", *row[1:]]


class WrongLabels(ToolTest):
    def save(self, rows):
        return self.write("train", "".join(" ".join(row) + "\n" for row in rows))

    def test_one_wrong_label_is_named(self):
        rows = parity_rows(4)[:20]
        rows[9] = flipped(rows[9])
        self.assertEqual(self.report("infer", self.save(rows), "--method", "edsm")["misfits"], 0)
        for method in ("auto", "edsm", "rpni", "best"):
            report = self.report("infer", "train", "--method", method, "--wrong-labels", 0.05)
            self.assertEqual([(one["file"], one["line"]) for one in report["suspects"]],
                             [("train", 10)])
        told = self.tool("infer", "train", "--wrong-labels", 0.05)
        self.assertIn("train:10: is labelled negative", told.stderr)
        self.assertIn("2 states", told.stdout)

    def test_equal_traces_with_both_labels(self):
        rows = parity_rows(8)
        self.refuses(["infer", self.save([*rows, flipped(rows[5])])], "line 6", "--wrong-labels")
        self.assertEqual(self.report("infer", "train", "--wrong-labels", 0.01)["misfits"], 1)
        dice = random.Random(1)
        self.save([flipped(row) if dice.random() < 0.05 else row for row in rows * 2])
        self.assertEqual(self.report("infer", "train")["states"], 2)
        self.refuses(["infer", "train", "--wrong-labels", 0], "opposite label")

    def test_random_labels_teach_nothing(self):
        dice = random.Random(1)
        self.save([dice.choice([row, flipped(row)]) for row in parity_rows(9)])
        self.assertIn("nothing was learnt", self.tool("infer", "train", "-o", "m.json").stderr)
        self.tool("convert", "m.json")
