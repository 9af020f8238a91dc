import shlex

from harness import HOSTILE, ROOT, ToolTest, sizes

FIGURE_1 = ROOT / "tests/data/figure1.traces"
SPURIOUS = "init conn in cd lf mkdr out dis clr\n"


class Using(ToolTest):
    def test_diff_of_models_and_of_logs(self):
        self.tool("infer", self.write("old.txt", "a b\n"), "-o", "old.json")
        self.write("new.txt", "a b\na c\n")
        self.assertEqual(self.report("diff", "old.json", "new.txt", "-o", "d.svg", status=1),
                         {"equivalent": False, "only_in_first": [], "only_in_second": [["a", "c"]]})
        self.assertIn("#0072b2", self.read("d.svg"))
        self.assertTrue(self.report("diff", "old.txt", "old.json")["equivalent"])
        self.refuses(["diff", "old.json", "old.json", "--case", "id"], "both files are models")

    def test_a_model_does_not_differ_from_its_own_log(self):
        self.tool("infer", FIGURE_1, "-k", 1, "--k-for", "3:lf", "-o", "m.json")
        self.tool("diff", "m.json", FIGURE_1)
        self.tool("diff", FIGURE_1, "m.json", "-k", 2, status=1)

    def test_diff_shows_each_point_where_the_models_part(self):
        self.write("old", "a b c\n")
        self.write("new", "a b c\na x c\na b y y c\nz c\n")
        found = self.report("diff", "old", "new", "-k", 9, status=1)["only_in_second"]
        self.assertEqual(["".join(trace) for trace in found], ["zc", "axc", "abyyc"])
        self.write("old", "a b c d\n")
        self.write("new", "a b c d\nz c d\na b c x\n")
        found = self.report("diff", "old", "new", "-k", 1, status=1)["only_in_second"]
        self.assertEqual(["".join(trace) for trace in found], ["zcd", "abcx"])

    def test_the_odd_traces_of_a_models_own_log(self):
        self.write("log", "a b c\n" * 9 + "a c\n" + "a b b c\n" * 3 + "a b\n")
        self.tool("infer", "log", "-k", 1, "-o", "m.json", "-o", "m.aut")
        self.assertIn("--reduce none",
                      self.tool("check", "m.json", "log", "--min-count", 3, status=1).stderr)
        self.tool("infer", "log", "-k", 1, "--reduce", "none", "-o", "m.json")
        odd = self.rows("check", "m.json", "log", "--min-count", 3, "--rejected", status=1)
        self.assertEqual([(row["line"], row["reason"]) for row in odd],
                         [(10, "unexpected_event"), (14, "early_end")])
        self.refuses(["check", "m.aut", "log", "--min-count", 3], "no counts")

    def test_samples_repeat_and_are_accepted(self):
        self.tool("infer", FIGURE_1, "-k", 1, "-o", "m.json")
        for options in (["-n", 20], ["--by-frequency"], ["--cover"], ["--through", "reset"]):
            lines = self.tool("sample", "m.json", *options).stdout
            self.assertEqual(lines, self.tool("sample", "m.json", *options).stdout)
            self.tool("check", "m.json", "-", stdin=lines)
        self.assertTrue(all("reset" in line for line in lines.splitlines()))

    def test_samples_that_a_line_cannot_hold(self):
        for trace in ('["a b"]\n', "[]\n"):
            self.tool("infer", "-", "-o", "m.json", stdin=trace)
            self.refuses(["sample", "m.json"], "--json")
            self.assertEqual(self.tool("sample", "m.json", "-n", 1, "--json").stdout, trace)

    def test_precision(self):
        self.tool("infer", self.write("log", "a\na a\nb\n"), "-k", 1, "-o", "m.json")
        got = self.report("precision", "m.json", "log", "--around", "a")
        self.assertAlmostEqual(got["precision"], 1 / 2 + 1 / 4 + 1 / 8)
        self.assertAlmostEqual(got["conditional_precision"], 3 / 4)
        self.assertAlmostEqual(got["filter_rate"], 3 / 4, delta=0.02)
        self.assertAlmostEqual(got["new_transition_chance"], 2 / 3)

    def test_tune_meets_each_goal_and_its_options_reproduce_it(self):
        self.write("bad", SPURIOUS)
        self.write("names", HOSTILE + "1 a&b it's\nit's 01 a&b 1\n")
        for log, *goal in [(FIGURE_1, "--reject", "bad"), (FIGURE_1, "--max-size", 48),
                           (FIGURE_1, "--precision", 0.9, "--around", "lf"),
                           ("names", "--precision", 0.9)]:
            got = self.report("tune", log, *goal, "-o", "tuned.json", "--plot", "plot.svg")
            again = self.report("infer", log, *shlex.split(got["options"]), "-o", "again.json")
            self.assertEqual(self.read("tuned.json"), self.read("again.json"))
            self.assertEqual(got["size"], sum(sizes(again)) + 2)
        self.assertLessEqual(self.report("tune", FIGURE_1, "--reject", "bad")["size"], 46)
        self.assertGreaterEqual(self.report("precision", "tuned.json", "names")["precision"], 0.9)

    def test_a_goal_out_of_reach_shows_the_nearest(self):
        done = self.tool("tune", FIGURE_1, "--max-size", 5, status=1)
        self.assertIn("Nearest: size", done.stdout)
        self.refuses(["tune", FIGURE_1], "--precision", "--max-size", "--reject")
