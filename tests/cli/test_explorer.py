import http.client
import json
import os
import shlex
import shutil
import subprocess
import unittest
import urllib.parse
from pathlib import Path

from browser import Browser
from harness import HOSTILE, ROOT, TOOL, ToolTest

ENTER = "\ue007"
DRAWN = "#canvas:not(.stale)"


class Explorer(ToolTest):
    def setUp(self):
        super().setUp()
        server = self.enterContext(subprocess.Popen(
            [TOOL, "explore", "tests/data/figure1.traces"], cwd=ROOT, stdout=subprocess.PIPE,
            text=True))
        self.addCleanup(server.terminate)
        self.url = server.stdout.readline().strip()

    def status(self, path=None, method="GET", **headers):
        address = urllib.parse.urlsplit(self.url)
        connection = http.client.HTTPConnection(address.netloc)
        self.addCleanup(connection.close)
        connection.request(method, path or address.path, headers=headers)
        return connection.getresponse().status

    def test_only_its_own_page_is_served(self):
        self.assertTrue(self.url.startswith("http://127.0.0.1:"))
        self.assertEqual(self.status(), 200)
        self.assertEqual(self.status("/"), 403)
        self.assertEqual(self.status(Host="other.example"), 403)
        self.assertEqual(self.status(Origin="http://other.example"), 403)

    def test_an_unknown_page_and_an_upload_past_the_limit(self):
        own = urllib.parse.urlsplit(self.url).path
        self.assertEqual(self.status(own + "absent"), 404)
        too_long = {"Content-Length": str((256 << 20) + 1)}
        self.assertEqual(self.status(own + "api/open", "POST", **too_long), 413)

    @unittest.skipUnless(shutil.which("chromedriver"), "needs Chromium and its driver")
    def test_the_papers_example_in_a_browser(self):
        page = Browser()
        self.addCleanup(page.close)
        page.call("/url", {"url": self.url})
        page.wait_for(DRAWN, "15 states")
        page.act("#reduce option:first-child", "click")
        page.wait_for(DRAWN, "19 states")
        page.act("#trace", "value", text="init conn in cd lf mkdr out dis clr")
        page.wait_for("#verdict", "Accepted")
        page.act('[data-event="lf"] text', "click")
        page.wait_for(DRAWN, "20 states")
        page.wait_for("#verdict", "Fails at event 6, mkdr. Expected: sft")
        page.act("#reduce option:nth-child(2)", "click")
        page.wait_for(DRAWN, "17 states")
        page.run("document.querySelector('#s2').focus()")
        page.wait_for("#detail-title", "merged from 3")
        page.wait_for("#plot", "conditional precision")
        if "SCREENSHOT" in os.environ:
            page.screenshot(Path(os.environ["SCREENSHOT"]))
        command = shlex.split(page.run("return document.querySelector('#command').textContent"))
        again = subprocess.check_output([TOOL, *command[1:-1], self.folder / "m.svg", "--json"],
                                        cwd=ROOT)
        self.assertEqual(json.loads(again)["states"], 17)

        page.act("#undo", "click")
        page.wait_for(DRAWN, "20 states")
        page.act("#tune", "click")
        page.wait_for("#conditional", r"^(9\d|100)")

        page.act("#show-open", "click")
        page.act("#pasted", "value", text="user,action\n1,a\n1,b\n")
        page.act("#read", "value", text=ENTER)
        page.wait_for("#error", "--case")
        page.act("#file", "value", text=str(self.folder / self.write("names", HOSTILE)))
        page.act("#read", "click")
        page.wait_for(DRAWN, "</script>")
        page.wait_for("#events", "<C-v>")

        page.act("#show-open", "click")
        page.act("#file", "value", text=str(self.folder / self.write("signed", "+ a a\n- a\n")))
        page.act("#read", "click")
        page.wait_for("#scores", "accuracy 50%")
        page.act("#method option:nth-child(3)", "click")
        page.wait_for("#scores", "accuracy 100%")
        page.call("/window/rect", {"width": 500, "height": 800})
        self.assertLessEqual(page.run("return document.body.scrollWidth"), 500)
