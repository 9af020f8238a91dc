import gzip
import json

from harness import DATA, ToolTest, needs_data

OPEN_CLOSE = [["open", "close"]]


def table(*times):
    return "case,activity,timestamp\n" + "".join(
        f'1,{event},"{time}"\n' for event, time in zip(["close", "open"], times))


class Reading(ToolTest):
    def traces(self, content, *options):
        """The distinct traces, read back from a model whose k is longer than they are."""
        self.told = self.tool("infer", self.write("in", content), *options, "-k", 99,
                              "-o", "m.json").stderr
        return sorted(self.rows("sample", "m.json", "--cover"))

    def bad(self, content, *parts, options=()):
        self.refuses(["infer", self.write("in", content), *options], *parts)

    def test_interleaved_cases_sort_stably_with_offsets_and_keep_text_ids(self):
        text = ("case:concept:name,concept:name,time:timestamp,activity\n"
                "NA,close,2024-03-01T10:30:00+00:00,x\n7,open,2024-03-01T09:00:00+00:00,x\n"
                "NA,open,2024-03-01T11:00:00+02:00,x\n007,open,2024-03-01T09:00:00Z,x\n"
                '7,"write,\ntwice",2024-03-01T09:00:00+00:00,x\n7,close,2024-03-01 09:00Z,x\n'
                "007,close,2024-03-01T09:10:00+00:00,x\n")
        self.assertEqual(self.traces(text), [*OPEN_CLOSE, ["open", "write,\ntwice", "close"]])
        self.assertEqual([row["trace"] for row in self.rows("check", "m.json", "in")],
                         ["NA", "7", "007"])

    def test_a_spreadsheet(self):
        text = ("Ticket export\r\n\r\nCase ID;Activity;Timestamp\r\n1;open;30.03.2024 09:00\r\n"
                "1;close;02.04.2024 09:00\r\n;;\r\n2;close;01.04.2024 08:00\r\n"
                "2;open;31.03.2024 17:00\r\n")
        for variant in (text, text.replace(";", "\t"), gzip.compress(text.encode("utf-8-sig"))):
            self.assertEqual(self.traces(variant), OPEN_CLOSE)
        self.assertEqual(self.traces(text.encode("utf-16"), "--encoding", "UTF-16"), OPEN_CLOSE)
        self.bad(text.encode("utf-16"), "in:1:", "--encoding")
        self.bad(text.replace("close", "clös").encode("latin-1"), "in:5:", "--encoding")
        self.bad(gzip.compress(text.encode())[:-9], "cut short")

    def test_time_spellings(self):
        for later, earlier in [
            ("10", "9"), ("2024-01-01T10:01:00.100Z", "2024-01-01T10:00:59.900Z"),
            ("2024-01-01T10:00:00+01:00", "2024-01-01T10:30:00+02:00"),
            ("1700000000.5", "1700000000,25"), ("-1.25", "-1.5"),
            ("1700000000000000002", "1700000000000000001"),
            ("2024-01-01T00:00:00.000000002Z", "2024-01-01T00:00:00.000000001Z"),
            ("20240301T100000Z", "2024/3/1 10:30 +0100"), ("1/13/24 1:00 PM", "1/13/24 12:30 PM"),
            ("1 Feb 2024", "Jan 31, 2024 9:00"), ("01-Feb-24 08:00Z", "31/Jan/2024:23:00:00 -0700"),
            ("Jan  1 00:00:01", "Dec 31 23:59:59"), ("10:00:00", "9:59:59"),
            ("01/03/2024", "13/02/2024"), ("03/01/2024", "02/13/2024"),
        ]:
            with self.subTest(later):
                self.assertEqual(self.traces(table(later, earlier)), OPEN_CLOSE)

    def test_dates_that_read_both_ways(self):
        text = table("02/01/2024 09:00", "01/02/2024 09:00")
        self.bad(text, "--date-order")
        self.assertEqual(self.traces(text, "--date-order", "mdy"), OPEN_CLOSE)
        self.assertEqual(self.traces(table("02/02/2024", "01/02/2024")), OPEN_CLOSE)
        self.bad(table("13/01/2024", "01/13/2024"), "in:3:")
        self.bad(table("2024-02-30", "5"), "in:2:")

    def test_times_that_cannot_be_ordered(self):
        self.bad(table("23:59:00", "00:01:00"), "in:2:", "next day", "--keep-order")

    def test_the_options_that_settle_a_time(self):
        text = table("2024-10-27 02:59:58", "2024-10-27 02:00:03")
        self.bad(text, "--time-zone", "--keep-order")
        self.assertEqual(self.traces(text, "--time-zone", "UTC"), OPEN_CLOSE)
        self.assertIn("changed the order of 1 of 1 case", self.told)
        self.assertEqual(self.traces(text, "--keep-order"), [["close", "open"]])
        text = "case,event,d,t\n1,close,17/07/01,00:00\n1,open,17/06/30,23:59\n"
        self.assertEqual(self.traces(text, "--time", "d", "--time", "t",
                                     "--time-format", "%y/%m/%d %H:%M"), OPEN_CLOSE)

    def test_a_markdown_table(self):
        self.assertEqual(self.traces("| case | event |\n|---|---|\n| 1 | open |\n| 1 | close |\n"),
                         OPEN_CLOSE)

    def test_columns(self):
        self.bad("user,action\n1,a\n1,b\n", "'user', 'action'", "--case")
        self.bad("case,activity,event\n1,a,b\n", "--event")
        self.bad("id,event\n1,a\n2,b\n", "--case")
        self.bad('case,event\n1,"a\n2,b\n', "in:2:", "quote")
        self.bad("case,event\n1,a,b\n", "in:2:")
        self.assertEqual(self.traces("U,a,b,type\n1,x,y,0\n", "--case", "u", "--event", "a",
                                     "--event", "b"), [["x+y"]])

    def test_labels(self):
        self.assertEqual(self.traces("id,symb,type\n1,a,1\n2,b,0\n"), [["a"]])
        text = "case,event,state\n1,a,ok\n2,b,failed\n"
        self.bad(text, "--positive", options=["--label", "state"])
        self.assertEqual(self.traces(text, "--label", "state", "--positive", "ok"), [["a"]])

    def test_labels_and_groups_that_may_be_a_slip_are_named(self):
        self.write("log", "case,event,label\n1,a,ok\n2,b,fraud\n3,c,unknown\n")
        self.assertIn("'label' is not used", self.tool("infer", "log").stderr)
        labelled = ["infer", "log", "--label", "label", "--positive"]
        self.assertIn("negative: 'fraud', 'unknown'.", self.tool(*labelled, "ok").stderr)
        self.refuses([*labelled, "okay"], "no trace has the label 'okay'", "'ok'")
        self.refuses(["infer", "log", "--pattern", r"(?P<id>\d),(?P<event>\w)"], "named 'id'")

    def test_more_open_cases_than_the_cache_holds(self):
        traces = [(f"a{case % 5}", f"b{case % 7}", f"c{case % 5}") for case in range(140_000)]
        self.write("rows", "case,event\n" + "".join(
            f"{case},{trace[step]}\n" for step in range(3) for case, trace in enumerate(traces)))
        self.write("lines", "".join(" ".join(trace) + "\n" for trace in traces))
        for name in ("rows", "lines"):
            self.tool("infer", name, "-k", 3, "-o", f"{name}.json")
        self.assertEqual(self.read("rows.json"), self.read("lines.json"))

    def test_a_case_may_span_files(self):
        self.write("first", '{"case": 1, "event": "close", "timestamp": 2}\n')
        text = "case,event,timestamp\n1,open,1\n"
        self.bad(text, "--join-cases", "--separate-cases", options=["first"])
        self.assertEqual(self.traces(text, "first", "--join-cases"), OPEN_CLOSE)
        self.assertIn("1 of 1 case span", self.told)
        self.assertEqual(self.traces(text, "first", "--separate-cases"), [["close"], ["open"]])

    def test_xes(self):
        def event(name):
            return (f'<event><string key="concept:name" value="{name}"/><string key="phase" '
                    'value="end"><string key="concept:name" value="nested"/></string></event>')
        head = ('<log><global scope="event"><string key="concept:name" value="global"/></global>'
                '<classifier name="Both" keys="concept:name phase"/>\n<trace>')
        text = head + event("open") + event("close") + "</trace></log>"
        self.assertEqual(self.traces(text), OPEN_CLOSE)
        self.assertEqual(self.traces(text, "--event", "Both"), [["open+end", "close+end"]])
        self.bad(head + "<event/></trace></log>", "in:2:", "--event")
        self.bad(text[:-3], "in:2:")
        self.bad("<log>" + "<a>" * 999, "limit")

    def test_json_lines(self):
        self.assertEqual(self.traces('["a b", 1.50]\n\n["c"]\n'), [["a b", "1.50"], ["c"]])
        self.bad('["a"]\n["b"\n', "in:2:")
        self.bad('{"case": 1, "event": "a"}\n{"case": 1}\n', "in:2:", "'event'")
        self.bad('{"case": ' + "[" * 999, "limit")

    def test_what_is_not_lines_never_passes_as_lines(self):
        self.assertEqual(self.traces("open\nclose\n--\nopen\nclose\n--\n"), OPEN_CLOSE)
        self.bad("open\nclose\n\nopen\nclose\n", "--separator")
        self.assertEqual(self.traces("open\nclose\n\nopen\nclose\n", "--separator", ""), OPEN_CLOSE)
        self.bad("open,read,close\nopen,close\nopen,read,read,close\n", "--format")
        self.bad("Dec 10 06:55:46 host sshd[1]: open\n", "--pattern")
        self.bad("a|b|c\na|c\n", "--format")
        self.assertEqual(self.traces("f(a,b) g\nf(a,b) h\n"), [["f(a,b)", "g"], ["f(a,b)", "h"]])
        self.traces("# my traces\na b\n")
        self.assertIn("no comments", self.told)
        self.traces("a\nb\nEND\na\nEND\n")
        self.assertIn("--separator", self.told)

    def test_patterns(self):
        text = "10:00:02 [7] done\nnoise\n10:00:01 [7] did open\n"
        start = r"^(?P<time>\S+) \[(?<case>\d+)\] "
        self.assertEqual(self.traces(text, "--pattern", f"close={start}done",
                                     "--pattern", start + r"\w+ ?(?P<event>\w*)"), OPEN_CLOSE)
        self.assertIn("line 2: 'noise'", self.told)
        self.bad(text, "no line matches", options=["--pattern", "x=absent"])
        self.bad(text, "--pattern", options=["--pattern", "(?P<event>"])

    @needs_data
    def test_a_raw_log_gives_the_cases_of_its_table(self):
        got = self.report("infer", DATA / "logs/OpenSSH_2k.log", "--pattern",
                          r"^(?P<time>.{15}) .*?\[(?P<case>\d+)\]: (?P<event>\w+)")
        self.assertEqual(json.dumps([got["traces"], got["events"]]), "[519, 2000]")
