"""Just enough of a WebDriver client to drive headless Chromium."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
import urllib.request

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE,
                                       text=True)
        port = next(found[1] for line in self.driver.stdout
                    if (found := re.search(r"successfully on port (\d+)", line)))
        self.url = f"http://127.0.0.1:{port}/session"
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--no-proxy-server", "--window-size=1440,900",
                 *["--no-sandbox"] * (os.geteuid() == 0)]
        options = {"goog:chromeOptions": {"args": flags, "binary": shutil.which("chromium")}}
        self.url += "/" + self.call("", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with LOCAL.open(urllib.request.Request(self.url + path, data, method=method)) as reply:
            return json.load(reply)["value"]

    def close(self):
        self.call("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def run(self, script):
        return self.call("/execute/sync", {"script": script, "args": []})

    def act(self, selector, action, **body):
        found = self.call("/element", {"using": "css selector", "value": selector})
        self.call(f"/element/{found[ELEMENT]}/{action}", body)

    def wait_for(self, selector, text):
        script = f"return document.querySelector({json.dumps(selector)})?.textContent ?? ''"
        for _ in range(1200):
            if re.search(text, found := self.run(script)):
                return
            time.sleep(0.05)
        raise AssertionError(f"{selector} shows {found!r}, not {text!r}")

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("/screenshot")))
