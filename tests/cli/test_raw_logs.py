import json
import random
import subprocess
from xml.etree import ElementTree

from harness import DATA, TOOL, ToolTest, needs_data


def service_log(seed, sessions=40, first=100):
    """Sessions that overlap, with a stack trace now and then."""
    dice = random.Random(seed)
    lines = []
    for session in range(first, first + sessions):
        user = dice.choice(["ann", "bob", "cy", "dee"])
        messages = [f"Accepted key for {user} from 10.0.0.{dice.randrange(99)}", "session opened",
                    *[f"Wrote {dice.randrange(9999)} bytes to /f{session}"] * dice.randint(1, 3),
                    "session closed"]
        for step, message in enumerate(messages):
            second = 3 * (session - first) + 2 * step
            trace = "\n\tat a.B.c(B.java:7)" * (dice.random() < 0.1)
            lines.append((second, f"Mar  1 10:{second // 60:02}:{second % 60:02} host "
                                  f"app[{session}]: {message}{trace}\n"))
    return "".join(text for _, text in sorted(lines))


def line(session, message):
    return f"Mar  1 11:00:00 host app[{session}]: {message}\n"


class RawLogs(ToolTest):
    def setUp(self):
        super().setUp()
        self.inferred = self.report("infer", self.write("a.log", service_log(1)), "-o", "m.json")

    def test_events_and_cases_are_found(self):
        self.assertEqual((self.inferred["traces"], self.inferred["format"]), (40, "raw"))
        found = self.report("events", "a.log")
        self.assertEqual({one["event"] for one in found["events"]},
                         {"Accepted key for <*> from <*>", "session opened", "session closed",
                          "Wrote <*> bytes to <*>"})
        self.assertEqual(found["case_candidates"][0]["option"], "--case pid")
        each = self.rows("events", "a.log", "--lines")
        self.assertEqual(len(each), self.read("a.log").count("\n"))

    def test_a_model_keeps_its_reading_and_groups_rejections(self):
        new = service_log(2, first=500).replace("ann", "eve")
        self.tool("check", "m.json", self.write("b.log", new))
        self.write("b.log", new + "".join(line(500 + i, "disk <full>") for i in range(9)))
        first, *_ = self.rows("check", "m.json", "b.log", "--rejected", status=1)
        self.assertEqual((first["line"], first["event_line"], first["reason"]),
                         (1, new.count("\n") + 1, "unknown_event"))
        printed = self.tool("check", "m.json", "b.log", "--rejected", "--junit", "r.xml", status=1)
        self.assertEqual(printed.stdout.count("\n"), 4)
        self.assertIn("9 traces are rejected for one cause", printed.stdout)
        [failed] = ElementTree.fromstring(self.read("r.xml")).findall(".//testcase[failure]")
        self.assertIn("disk <full>", failed.get("name"))
        self.assertFalse(self.report("check", "m.json", "-", stdin="a b\n", status=1)["accepted"])

    def test_templates_can_be_renamed_and_joined(self):
        self.tool("events", "a.log", "-o", "t.tsv")
        edited = self.read("t.tsv").replace("session opened\t", "edge\t")
        self.write("t.tsv", edited.replace("session closed\t", "edge\t"))
        self.assertIn({"event": "edge", "count": 80},
                      self.report("events", "a.log", "--templates", "t.tsv")["events"])

    def test_a_line_may_belong_to_several_cases(self):
        self.write("two", "add blk_1\nadd blk_2\ndelete blk_1 blk_2\n")
        report = self.report("infer", "two", "--format", "raw")
        self.assertEqual((report["traces"], report["events"]), (2, 4))

    def test_shaping(self):
        self.write("fd.csv", "case,event,timestamp\n3,open,1\n3,poll,2\n3,close,3\n"
                             "3,open,50\n3,close,51\n")
        for options, traces, events in [(["--end-at", "close"], 2, 5), (["--idle", 10], 2, 5),
                                        (["--window", 2], 4, 5), (["--drop", "poll"], 1, 4),
                                        (["--keep", "open", "--end-at", "close"], 2, 2)]:
            report = self.report("infer", "fd.csv", *options, "-o", "s.json")
            self.assertEqual((report["traces"], report["events"]), (traces, events))
            self.assertEqual(len(self.rows("check", "s.json", "fd.csv")), traces)

    def test_columns_join_select_and_mine(self):
        self.write("t.csv", "host,pid,message\na,1,got 3 files\nb,1,got 7 files\na,1,took 5 ms\n")
        options = ["--case", "host", "--case", "pid", "--event", "message", "--mine"]
        self.assertEqual(self.report("infer", "t.csv", *options, "-o", "t.json")["traces"], 2)
        self.write("u.csv", self.read("t.csv").replace("3", "4"))
        self.assertEqual(self.rows("check", "t.json", "u.csv", "--where", "host=a"),
                         [{"trace": "a+1", "accepted": True}])

    def test_commas_and_names_with_groups(self):
        def names(text, *options):
            found = self.report("events", self.write("log", text), *options)
            return {one["event"] for one in found["events"]}

        self.assertEqual(names("open file,close file,\n", "--format", "commas"),
                         {"open file", "close file"})
        for rows in ("x1,a b\nx2,a\n", "x1,a,b\nx2,a\n"):
            self.assertEqual(names(rows, "--format", "id-commas"), {"a", "b"})
        self.assertEqual(names("GET /a 404\n", "--pattern", r"$1 $2xx=(\w+) \S+ (\d)"), {"GET 4xx"})

    def test_colours_do_not_count(self):
        text = self.read("a.log").replace("app[", "\x1b[32mapp\x1b[0m[").replace("y f", "y\xa0f")
        self.assertEqual(self.report("events", self.write("c.log", text)),
                         self.report("events", "a.log"))

    def test_live_verdicts_come_while_the_pipe_is_open(self):
        with subprocess.Popen(["timeout", "20", TOOL, "check", "m.json", "-", "--live", "--json",
                               "--idle", "0.3"], cwd=self.folder, text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as live:
            def verdict_after(text):
                print(text, end="", file=live.stdin, flush=True)
                row = json.loads(live.stdout.readline())
                return row["trace"], row["reason"], row["event_line"]

            self.assertEqual(verdict_after(line(7, "session closed")), ("7", "unexpected_event", 1))
            self.assertEqual(verdict_after(line(8, "Accepted key for ann from 10.1.1.1")),
                             ("8", "early_end", 2))
        self.assertEqual(live.returncode, 1)

    def test_live_and_whole_checks_agree(self):
        table = "case,event\n" + "".join(f"{i // 3},{'abcabd'[i % 6]}\n" for i in range(30_000))
        self.tool("infer", "-", "-k", 1, "-o", "t.json", stdin="a b c\n")
        whole, live = (self.rows("check", "t.json", "-", *flag, stdin=table, status=1)
                       for flag in ([], ["--live"]))
        self.assertEqual(whole, sorted(live, key=lambda row: int(row["trace"])))

    @needs_data
    def test_sshd(self):
        self.assertEqual(self.report("infer", DATA / "logs/OpenSSH_2k.log")["traces"], 519)
