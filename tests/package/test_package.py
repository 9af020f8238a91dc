"""A consumer outside the checkout builds and runs the README's program, by each route.

Conan and vcpkg run offline, with stand-ins that point at the system's Boost and range-v3.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANIFEST = json.loads((ROOT / "vcpkg.json").read_text())
BUILT_TOOL = Path(os.environ.get("TRACEFOLD", ROOT / "build/release/bin/tracefold"))
PROFILE = """[settings]
os=Linux
arch=x86_64
build_type=Debug
compiler=gcc
compiler.version=12
compiler.libcxx=libstdc++11
compiler.cppstd=20
[platform_requires]
boost/1.81.0
range-v3/0.12.0
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout or done.stderr


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tests/package/consumer", self.folder / "consumer")
        shutil.copy(ROOT / "examples/quickstart.cpp", self.folder / "consumer")

    def consume(self, *definitions):
        build = self.folder / "consumer-build"
        call("cmake", "-GNinja", "-S", self.folder / "consumer", "-B", build,
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *definitions)
        call("cmake", "--build", build)
        self.assertEqual(call(build / "quickstart"), "5 states\n")
        [only] = json.loads((build / "compile_commands.json").read_text())
        self.assertNotIn(" -W", only["command"])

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

    @unittest.skipUnless(shutil.which("conan"), "needs conan")
    def test_conan(self):
        (self.folder / "profile").write_text(PROFILE)
        copy = shutil.copytree(ROOT, self.folder / "copy", ignore=shutil.ignore_patterns("build"))
        output = call("conan", "create", copy, "--no-remote", "-pr:a", self.folder / "profile",
                      env={**os.environ, "CONAN_HOME": str(self.folder / "home")})
        self.assertIn("5 states", output)

    @unittest.skipUnless(shutil.which("vcpkg") and "VCPKG_ROOT" in os.environ, "needs vcpkg")
    def test_vcpkg(self):
        for name in MANIFEST["dependencies"]:
            if isinstance(name, str):
                port = self.folder / "stand-ins" / name
                port.mkdir(parents=True)
                (port / "vcpkg.json").write_text(json.dumps({"name": name, "version": "0"}))
                (port / "portfile.cmake").write_text("set(VCPKG_POLICY_EMPTY_PACKAGE enabled)\n")
        call("vcpkg", "install", "tracefold:x64-linux", "--no-downloads",
             "--disable-metrics", "--binarysource=clear", "--enforce-port-checks",
             f"--overlay-ports={ROOT}/cmake/ports", f"--overlay-ports={self.folder}/stand-ins",
             *(f"--{root}-root={self.folder}/{root}"
               for root in ("x-install", "x-buildtrees", "x-packages", "downloads")),
             env={**os.environ, "VCPKG_FORCE_SYSTEM_BINARIES": "1"}, cwd=self.folder)
        self.consume(f"-DCMAKE_PREFIX_PATH={self.folder}/x-install/x64-linux")

    def test_the_manifest_names_each_boost_library_that_is_included(self):
        text = "".join(path.read_text() for path in ROOT.glob("include/**/*.hpp"))
        included = {f"boost-{name.replace('_', '-')}"
                    for name in re.findall(r"#include <boost/(\w+)", text)}
        listed = [*MANIFEST["dependencies"], *MANIFEST["features"]["graph"]["dependencies"]]
        self.assertEqual(included, {name for name in listed if str(name).startswith("boost-")})
