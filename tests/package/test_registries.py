"""Conan and vcpkg, from the checkout and from the files for their registries.

Both run offline, with stand-ins that point at the system's libraries.
"""

import json
import os
import re
import shutil
import sys
import tarfile
import unittest

from consumers import ROOT, ConsumerTest, call

MANIFEST = json.loads((ROOT / "vcpkg.json").read_text())
VERSION = MANIFEST["version"]
EXTRAS = sorted(set(MANIFEST["features"]) - {"graph"})
PROFILE = """[settings]
os=Linux
arch=x86_64
build_type=Debug
compiler=gcc
compiler.version=12
compiler.libcxx=libstdc++11
compiler.cppstd=20
"""
FROM_PLATFORM = "[platform_requires]\nboost/1.81.0\nrange-v3/0.12.0\n"
CONAN_STAND_IN = """from conan import ConanFile
class StandIn(ConanFile):
    package_type = "header-library"
    options = {{"use_system_tz_db": [True, False]}}
    default_options = {{"use_system_tz_db": False}}
    def package_info(self):
        part = self.cpp_info.components["headers"] if self.name == "boost" else self.cpp_info
        part.includedirs = []
        part.system_libs = {libraries}
        if self.name == "date" and self.options.use_system_tz_db:
            part.defines = ["USE_OS_TZDB=1", "ONLY_C_LOCALE=1"]
"""
CONAN_STAND_INS = [("boost", "1.81.0", []), ("range-v3", "0.12.0", []), ("libiconv", "1.17", []),
                   ("nlohmann_json", "3.11.3", []), ("expat", "2.6.4", ["expat"]),
                   ("re2", "20230301", ["re2"]), ("zlib", "1.2.13", ["z"]),
                   ("date", "3.0.1", ["date-tz"])]

needs_conan = unittest.skipUnless(shutil.which("conan"), "needs conan")
needs_vcpkg = unittest.skipUnless(shutil.which("vcpkg") and "VCPKG_ROOT" in os.environ,
                                  "needs vcpkg")


class Registries(ConsumerTest):
    def release(self):
        archive = self.folder / "downloads" / f"tracefold-{VERSION}.tar.gz"
        archive.parent.mkdir()
        with tarfile.open(archive, "w:gz") as sources:
            for name in ("CMakeLists.txt", "LICENSE", "cmake", "include"):
                sources.add(ROOT / name, f"tracefold-{VERSION}/{name}")
        call(sys.executable, ROOT / "scripts/registry_files.py", self.folder / "registry",
             "--archive", archive.as_uri(), "--homepage", "https://project.example",
             "--conan-index", "https://index.example")
        return self.folder / "registry"

    def conan(self, *arguments):
        return call("conan", *arguments, "--no-remote",
                    env={**os.environ, "CONAN_HOME": str(self.folder / "home")})

    def conan_create(self, recipe, *arguments, profile=PROFILE):
        (self.folder / "profile").write_text(profile)
        return self.conan("create", recipe, "-pr:a", self.folder / "profile", *arguments)

    def vcpkg_install(self, ports, features):
        needed = [MANIFEST, *(MANIFEST["features"][name] for name in features)]
        for name in (name for part in needed for name in part["dependencies"]):
            if isinstance(name, str):
                port = self.folder / "stand-ins" / name
                port.mkdir(parents=True, exist_ok=True)
                (port / "vcpkg.json").write_text(json.dumps({"name": name, "version": "0"}))
                (port / "portfile.cmake").write_text("set(VCPKG_POLICY_EMPTY_PACKAGE enabled)\n")
        call("vcpkg", "install", f"tracefold[{','.join(['core', *features])}]:x64-linux",
             "--no-downloads", "--disable-metrics", "--binarysource=clear", "--enforce-port-checks",
             f"--overlay-ports={ports}", f"--overlay-ports={self.folder}/stand-ins",
             *(f"--{root}-root={self.folder}/{root}"
               for root in ("x-install", "x-buildtrees", "x-packages", "downloads")),
             env={**os.environ, "VCPKG_FORCE_SYSTEM_BINARIES": "1"}, cwd=self.folder)
        return f"-DCMAKE_PREFIX_PATH={self.folder}/x-install/x64-linux"

    @needs_conan
    def test_conan_from_the_checkout(self):
        copy = shutil.copytree(ROOT, self.folder / "copy", ignore=shutil.ignore_patterns("build"))
        self.assertIn("5 states", self.conan_create(copy, profile=PROFILE + FROM_PLATFORM))

    @needs_conan
    def test_conan_from_a_release_with_every_option(self):
        for name, version, libraries in CONAN_STAND_INS:
            (self.folder / "stand_in.py").write_text(CONAN_STAND_IN.format(libraries=libraries))
            self.conan("export", self.folder / "stand_in.py", "--name", name, "--version", version)
        output = self.conan_create(self.release() / "recipes/tracefold/all", "--version", VERSION,
                                   "--build=missing",
                                   *(f"-o=tracefold/*:with_{extra}=True" for extra in EXTRAS))
        self.assertRegex(output, "(?s)5 states.*3 from CSV")

    @needs_vcpkg
    def test_vcpkg_from_the_checkout(self):
        self.consume(self.vcpkg_install(ROOT / "cmake/ports", []))

    @needs_vcpkg
    def test_vcpkg_from_a_release_with_every_feature(self):
        prefix = self.vcpkg_install(self.release() / "ports", MANIFEST["features"])
        build = self.consume(prefix, f"-DEXTRAS={';'.join(EXTRAS)}")
        self.assertEqual(call(build / "extras"), "3 from CSV\n")

    def test_the_recipe_has_a_version_range_only_where_conancenter_allows_one(self):
        ranged = re.findall(r'"([\w-]+)/\[', (ROOT / "conanfile.py").read_text())
        self.assertEqual(ranged, ["zlib"])

    def test_the_manifest_names_each_extra_and_each_boost_library_that_is_included(self):
        extras = re.search(r"set\(TRACEFOLD_EXTRAS (.*)\)",
                           (ROOT / "cmake/dependencies.cmake").read_text())[1]
        self.assertEqual(sorted(extras.split()), EXTRAS)
        text = "".join(path.read_text() for path in ROOT.glob("include/**/*.hpp"))
        included = {f"boost-{name.replace('_', '-')}"
                    for name in re.findall(r"#include <boost/(\w+)", text)}
        listed = [*MANIFEST["dependencies"], *MANIFEST["features"]["graph"]["dependencies"]]
        self.assertEqual(included, {name for name in listed if str(name).startswith("boost-")})
