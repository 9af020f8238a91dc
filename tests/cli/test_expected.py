"""Every size that the reference implementation recorded for the shared logs."""

import csv

from harness import DATA, ToolTest, needs_data, sizes


@needs_data
class Expected(ToolTest):
    def test_every_row(self):
        with open(DATA / "expected.tsv", encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertGreater(len(rows), 100)
        for row in rows:
            with self.subTest(**row):
                rule = ["--k-for", row["k_for"]] if row["k_for"] else []
                if "OpenSSH" in row["file"]:
                    rule += ["--case", "Pid", "--event", "EventId"]
                if ".xes" in row["file"] or row["file"].endswith("receipt.csv"):
                    rule += ["--event", "concept:name"]
                got = self.report("infer", DATA / row["file"], "-k", row["k"], *rule,
                                  "--reduce", row["reduce"])
                self.assertEqual([got["traces"], got["events"], *sizes(got)],
                                 list(map(int, [row["traces"], row["events"], *sizes(row)])))
