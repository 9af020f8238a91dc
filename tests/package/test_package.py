"""The routes that need only CMake."""

import os
import shutil
import unittest
from pathlib import Path

from consumers import ROOT, ConsumerTest, call

BUILT_TOOL = Path(os.environ.get("TRACEFOLD", ROOT / "build/release/bin/tracefold"))


class Package(ConsumerTest):
    def test_add_subdirectory(self):
        self.consume(f"-DFROM_FOLDER={ROOT}")

    @unittest.skipUnless((ROOT / ".git").exists(), "needs a git checkout")
    def test_fetch_content(self):
        commit = call("git", "rev-parse", "HEAD", cwd=ROOT).strip()
        self.consume(f"-DFROM_GIT={ROOT.as_uri()}", f"-DAT_COMMIT={commit}")

    def test_installed_and_moved_prefix(self):
        call("cmake", "--install", BUILT_TOOL.parents[1], "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.consume(f"-DCMAKE_PREFIX_PATH={prefix}")
        tool = prefix / "bin/tracefold"
        self.assertIn("3 states", call(tool, "infer", "-", input="a b\n", cwd=self.folder))
        for words, wanted in [("pre", "precision"), ("infer --k-f", "--k-for"),
                              ("infer --reduce p", "past")]:
            script = (f"source {prefix}/share/bash-completion/completions/tracefold; "
                      f"COMP_WORDS=(tracefold {words}); COMP_CWORD={len(words.split())}; "
                      f'_tracefold {tool}; echo "${{COMPREPLY[0]}}"')
            self.assertEqual(call("bash", "-c", script).strip(), wanted)

    def test_cpack_archive(self):
        call("cmake", "-GNinja", "-S", ROOT, "-B", self.folder / "build")
        call("cpack", cwd=self.folder / "build")
        [archive] = (self.folder / "build").glob("*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "unpacked")
        [prefix] = (self.folder / "unpacked").iterdir()
        self.consume(f"-DCMAKE_PREFIX_PATH={prefix}")
