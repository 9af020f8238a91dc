"""Whatever cuts a write short, earlier output stays whole."""

import os
import resource
import signal
import subprocess
import unittest

from harness import TOOL, ToolTest

OUTPUTS = ["m.json", "m.dot", "m.aut"]
INFER = ["infer", "log", "-k", "2", *(f"-o{name}" for name in OUTPUTS)]


class Writing(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("log", "".join(f"a{i} b{i}\n" for i in range(20000)))
        self.tool(*INFER)
        self.whole = {name: self.read(name) for name in OUTPUTS}

    def spoil(self):
        for name in OUTPUTS:
            self.write(name, "earlier")

    def drafts(self):
        return set(os.listdir(self.folder)) - {"log", *OUTPUTS}

    def signal_a_write(self, number):
        """Stops the tool while it has a draft with something in it, and then signals it."""
        for _ in range(200):
            self.spoil()
            with subprocess.Popen([TOOL, *INFER], cwd=self.folder, stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as running:
                while running.poll() is None and len(self.drafts()) < 2:
                    pass
                running.send_signal(signal.SIGSTOP)
                is_writing = running.returncode is None and self.drafts()
                for sent in (number, signal.SIGCONT):
                    running.send_signal(sent)
            if is_writing and running.returncode == -number:
                return
        self.fail("no write was caught")

    def test_a_kill(self):
        self.signal_a_write(signal.SIGKILL)
        for name in OUTPUTS:
            self.assertIn(self.read(name), ("earlier", self.whole[name]))
        self.tool(*INFER)
        self.assertEqual({name: self.read(name) for name in OUTPUTS}, self.whole)

    def test_a_request_to_end_waits_for_the_files(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.signal_a_write(number)
            self.assertEqual({name: self.read(name) for name in OUTPUTS}, self.whole)
            self.assertFalse(self.drafts())

    def test_a_disk_that_fills_at_the_second_file(self):
        self.spoil()
        room = len(self.whole["m.json"]) + 1
        self.refuses(INFER, "m.dot: cannot be written",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual({self.read(name) for name in OUTPUTS}, {"earlier"})
        self.assertFalse(self.drafts())

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_full_standard_output(self):
        with open("/dev/full", "w") as full:
            for arguments in (["infer", "log"], ["check", "m.json", "log"]):
                done = subprocess.run([TOOL, *arguments], cwd=self.folder, stdout=full,
                                      stderr=subprocess.PIPE, text=True)
                self.assertEqual(done.returncode, 2)
                self.assertIn("standard output cannot be written", done.stderr)

    def test_a_closed_pipe(self):
        self.spoil()
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for arguments in (INFER, ["sample", "m.json", "-n", str(10**12)]):
            done = subprocess.run([TOOL, *arguments], cwd=self.folder, stdout=writer,
                                  stderr=subprocess.DEVNULL)
            self.assertEqual(done.returncode, -signal.SIGPIPE)
        self.assertEqual({name: self.read(name) for name in OUTPUTS}, self.whole)
