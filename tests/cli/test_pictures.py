import random
import re

from harness import DATA, ToolTest, needs_data


def loan_log():
    """Approvals come by many ways, each of them rare."""
    dice = random.Random(1)
    return "".join(f"apply check{dice.randrange(40)} review{dice.randrange(3)} "
                   f"{dice.choice(['decline', 'decline', f'clerk{dice.randrange(30)} approve'])}\n"
                   for _ in range(3000))


def reachable(arrows, start):
    seen = {start}
    while more := {target for source, target in arrows if source in seen} - seen:
        seen |= more
    return seen


class Pictures(ToolTest):
    def drawn(self, *arguments, most=60):
        """The SVG, in which every box must lie on a path from the start to an end."""
        self.tool(*arguments, "-o", "p.svg")
        svg = self.read("p.svg")
        arrows = re.findall(r"<title>(\w+)&#45;&gt;(\w+)</title>", svg)
        boxes = dict(re.findall(r'class="node">\s*<title>(\w+)</title>(.*?)</g>', svg, re.S))
        ends = [name for name, box in boxes.items() if name == "end" or box.count("<ellipse") == 2]
        backwards = [arrow[::-1] for arrow in arrows] + [("", name) for name in ends]
        self.assertIn(len(arrows), range(1, most + 1))
        self.assertEqual(reachable(arrows, "start"), set(boxes))
        self.assertEqual(reachable(backwards, "") - {""}, set(boxes))
        return svg

    def test_common_outcomes_stay_at_any_level_of_detail(self):
        self.write("log", loan_log())
        for options in ([], ["--arrows", 12], ["-k", 1, "--min-count", 500],
                        ["-k", 2, "--view", "states", "--min-count", 500], ["--show", "shares"]):
            svg = self.drawn("infer", "log", *options, most=12 if 12 in options else 60)
            for outcome in ("approve", "decline"):
                self.assertRegex(svg, rf">( &#160;)?{outcome}\b")
            self.assertRegex(svg, r"Shows .*% of the 3,000 cases")

    def test_focus(self):
        svg = self.drawn("infer", self.write("log", loan_log()), "--focus", "approve")
        self.assertIn("clerk", svg)
        self.assertNotIn("decline", svg)

    def test_ensembles_and_models_without_counts(self):
        self.tool("infer", self.write("log", loan_log()), "-k", 2, "-o", "m.aut", "-o", "m.dot")
        self.drawn("convert", "m.aut")
        self.assertIn("best of", self.drawn("infer", "log", "--method", "predictive"))
        self.tool("convert", "m.aut", "--arrows", 10, "-o", "few.dot", "-o", "few.mmd")
        self.assertGreater(self.read("m.dot").count("->"), 60)
        self.assertLessEqual(self.read("few.dot").count("->"), 10)
        self.assertLessEqual(self.read("few.mmd").count("-->"), 11)

    @needs_data
    def test_a_real_log_shows_its_bottleneck(self):
        for options in ([], ["--show", "durations"]):
            svg = self.drawn("infer", DATA / "logs/receipt.csv", *options)
            self.assertIn("31% of all time", svg)
