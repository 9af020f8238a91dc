import json
import os
import pty
import random
import subprocess
import time
import xml.etree.ElementTree as xml

from harness import HOSTILE, TOOL, ToolTest


class Infer(ToolTest):
    def test_saved_bytes_ignore_trace_order_threads_and_files(self):
        dice = random.Random(1)
        names = [f"event-{'x' * i}" for i in range(25)]
        lines = [" ".join(dice.choices(names, k=dice.randint(1, 6))) + "\n" for _ in range(60000)]
        common = ["-k", 1, "--k-for", "2:event-x"]
        self.tool("infer", self.write("a", "".join(lines)), *common, "--threads", 1,
                  "-o", "a.json", "-o", "a.dot")
        dice.shuffle(lines)
        self.tool("infer", self.write("b", "".join(lines[9:])), "-", *common, "--threads", 3,
                  "-o", "b.json", "-o", "b.dot", stdin="".join(lines[:9]))
        self.assertEqual(self.read("a.json"), self.read("b.json"))
        self.assertEqual(self.read("a.dot"), self.read("b.dot"))

    def test_an_error_in_a_later_thread_names_its_line(self):
        self.write("log", b"open read close\n" * 200000 + b"caf\xe9\n")
        self.refuses(["infer", "log", "--threads", 2], "log:200001:")

    def test_windows_file(self):
        self.write("log", "\ufeffopen\tread  close \r\n\r\nopen close\r\nopen read read close")
        got = self.report("infer", "log", "-o", "m.json")
        self.assertEqual((got["traces"], got["events"]), (3, 9))
        self.assertEqual(json.loads(self.read("m.json"))["events"], ["close", "open", "read"])

    def test_names_are_drawn_as_text(self):
        self.tool("infer", self.write("log", HOSTILE), "-o", "m.dot")
        svg = subprocess.check_output(["dot", "-Tsvg", self.folder / "m.dot"])
        drawn = {node.text for node in xml.fromstring(svg).findall(".//{*}text")}
        self.assertLessEqual(set(HOSTILE.split()), drawn)

    def test_errors_leave_outputs_as_they_were(self):
        self.write("log", "open close\n")
        self.write("empty", " \n\n")
        self.write("m.json", "precious")
        for arguments, *parts in [
            (["empty"], "empty: holds no traces"),
            (["absent"], "absent: cannot be opened"),
            (["."], "folder"),
            (["log", "-k", 0], "-k"),
            (["log", "-k", -1], "-k"),
            (["log", "--k-for", "0:open"], "--k-for"),
            (["log", "--k-for", "3:Clsoe"], "'Clsoe'", "'close'"),
            (["log", "-o", "m.txt2"], "extension"),
            (["log", "-o", "absent/m.dot"], "absent/m.dot"),
        ]:
            with self.subTest(arguments):
                self.refuses(["infer", "-o", "m.json", *arguments], *parts)
                self.assertEqual(self.read("m.json"), "precious")
                self.assertEqual(sorted(os.listdir(self.folder)), ["empty", "log", "m.json"])

    def test_progress_shows_on_a_terminal(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen([TOOL, "infer", "-"], stdin=subprocess.PIPE, stderr=terminal,
                              stdout=subprocess.DEVNULL) as running:
            for _ in range(2):
                running.stdin.write(b"open close\n" * 50000)
                running.stdin.flush()
                time.sleep(0.4)
        self.assertIn(b"reading: ", os.read(screen, 4096))
