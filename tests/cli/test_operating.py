import random

from harness import ROOT, ToolTest


def cases(seed, count=300, review=0.1, slowdown=1):
    """As CSV, with the newest row first."""
    dice = random.Random(seed)
    rows = []
    for case in range(count):
        seconds = 0
        middle = ["review"] * (dice.random() < review) + ["read", "reply"] * dice.randrange(3)
        for event in ["open", *middle, "close"]:
            seconds += dice.randint(10, 20) * (slowdown if event == "close" else 1)
            time = f"2026-01-01T00:{seconds // 60:02}:{seconds % 60:02}Z"
            rows.append(f"c{seed}-{case},{event},{time},site{seed}\n")
    return "case,event,timestamp,site\n" + "".join(reversed(rows))


class Operating(ToolTest):
    def setUp(self):
        super().setUp()
        self.inferred = self.report("infer", self.write("a.csv", cases(1)), "-o", "m.json")

    def test_the_default_says_how_to_repeat_it(self):
        for options in (self.inferred["options"].split(), ["--like", "m.json"]):
            self.tool("infer", "a.csv", *options, "-o", "again.json")
            self.tool("diff", "m.json", "again.json")
        self.tool("diff", "m.json", "a.csv")
        self.assertEqual(self.inferred["bottlenecks"][0]["count"], cases(1).count("reply"))

    def test_rank_names_the_fault_and_its_line(self):
        faults = ["x,close,2026-01-01T00:00:25Z", "x,read,2026-01-01T00:00:10Z",
                  "x,open,2026-01-01T00:00:00Z",
                  "y,close,2026-01-01T00:30:00Z", "y,open,2026-01-01T00:00:00Z"]
        header, rest = cases(2).split("\n", 1)
        self.write("b.csv", "\n".join([header, *faults, rest]))
        for model in (["m.json"], []):
            ranked = self.rows("rank", *model, "b.csv")
            self.assertEqual(len(ranked), 302)
            odd = {row["trace"]: row for row in ranked if row["odd"]}
            self.assertEqual(set(odd), {"x", "y"})
            self.assertIn("line 2: 'close' after 'read'", odd["x"]["why"])
            self.assertIn("line 5: 'close' comes 30 min after 'open'", odd["y"]["why"])
        self.assertEqual(len(self.rows("rank", "m.json", "b.csv", "--top", 3)), 3)

    def test_a_model_of_version_1_gives_probabilities(self):
        data = ROOT / "tests/data"
        for row in self.rows("rank", data / "model-v1.json", data / "figure1.traces"):
            self.assertTrue(-30 < row["log_probability"] < 0)

    def test_rules_can_restrict_a_model(self):
        found = self.report("rules", "a.csv")["rules"]
        self.assertIn("count('reply') = count('read')", [one["text"] for one in found])
        [number] = [one["number"] for one in found
                    if (one["kind"], one["events"]) == ("always_followed_by", ["open", "close"])]
        self.tool("infer", "a.csv", "-k", 1, "--prefix-closed", "-o", "loose.json")
        self.tool("rules", "a.csv", "--model", "loose.json", "--pick", number, "-o", "strict.json")
        verdicts = self.rows("check", "strict.json", "-", stdin="open close\nopen review\n",
                             status=1)
        self.assertEqual([row["accepted"] for row in verdicts], [True, False])

    def test_compare(self):
        alike = self.write("b.csv", cases(2))
        self.assertFalse(self.report("compare", "a.csv", alike)["different"])
        changed = cases(2, review=0.4, slowdown=2)
        self.write("both.csv", cases(1) + changed)
        for logs in (["a.csv", self.write("b.csv", changed)], ["both.csv", "--by", "site"]):
            found = self.report("compare", *logs, "-o", "changes.svg", status=1)["findings"]
            self.assertEqual([(one["kind"], one["event"]) for one in found],
                             [("duration", "close"), ("frequency", "review")])
            self.assertTrue(found[1]["examples"][0].startswith("c2-"))
            self.assertIn("[2]", self.read("changes.svg"))

    def test_durations_that_depend_on_the_order_of_dates_are_left_out(self):
        self.write("d.csv", "case,event,timestamp\n1,a,01/01/2026 10:00\n1,b,01/02/2026 10:00\n")
        self.assertNotIn("bottlenecks", self.report("infer", "d.csv"))
        [step] = self.report("infer", "d.csv", "--date-order", "mdy")["bottlenecks"]
        self.assertEqual(step["total"], 86400)
