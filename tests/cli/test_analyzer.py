import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from generated_c import generate
from harness import ROOT, TOOL, ToolTest

ANALYZER = Path(TOOL).with_name("tracefold_protocols")
PLUGIN = ANALYZER.with_name("tracefold_plugin.so")
FIXTURE = ROOT / "tests/data/planted.c"


def planted_in(source):
    return {(number, rule) for number, line in enumerate(source.read_text().splitlines(), 1)
            for rule in re.findall(r"/\* ([a-z-]+) \*/", line)}


@unittest.skipUnless(ANALYZER.exists(), "the analyzer is not built")
class Analyzer(ToolTest):
    def project(self, *sources):
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.folder), "file": str(source),
              "arguments": ["cc", "-c", str(source)]} for source in sources]))

    def analyze(self, *arguments, status=1, **environment):
        # Clang's own libraries are not built with AddressSanitizer.
        done = subprocess.run([ANALYZER, *arguments], cwd=self.folder, capture_output=True,
                              text=True, env={**os.environ, **environment,
                                              "ASAN_OPTIONS": "allow_user_poisoning=0"})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def results(self):
        [run] = json.loads(self.read("out/findings.sarif"))["runs"]
        self.assertLessEqual({result["ruleId"] for result in run["results"]},
                             {rule["id"] for rule in run["tool"]["driver"]["rules"]})
        return run["results"]

    def places(self):
        return {(result["locations"][0]["physicalLocation"]["region"]["startLine"],
                 result["ruleId"]) for result in self.results()}

    def test_it_reports_the_planted_faults_and_nothing_else(self):
        for source in (FIXTURE.with_suffix(".cc"), FIXTURE):
            self.project(source)
            self.analyze(".", "out")
            self.assertEqual(self.places(), planted_in(source))
        supports = [result["properties"]["support"] for result in self.results()]
        self.assertEqual(supports, sorted(supports, reverse=True))
        self.assertRegex(self.results()[0]["message"]["text"], "expected .*such as .*planted.c:")
        self.assertTrue(all(result["codeFlows"] and result["partialFingerprints"]
                            for result in self.results()))
        self.assertIn("fclose", self.read("out/protocols/_IO_FILE-fclose.svg"))
        self.tool("check", "out/protocols/_IO_FILE-fclose.json", "-", stdin="=fopen fclose\n")

    def test_generated_projects(self):
        for seed in (1, 2):
            planted = generate(self.folder, seed)
            self.analyze(".", "out")
            flagged = {result["locations"][0]["logicalLocations"][0]["fullyQualifiedName"]
                       for result in self.results()}
            self.assertEqual(flagged, {name for name, fault in planted.items() if fault})

    def test_the_steps_run_apart_and_an_edited_protocol_counts(self):
        self.project(FIXTURE)
        self.analyze("collect", ".", "out", status=0)
        self.assertIn("no picture", self.analyze("learn", "out", status=0, PATH="").stderr)
        self.analyze("check", ".", "out")
        self.assertEqual(self.places(), planted_in(FIXTURE))
        self.tool("infer", "-", "-k", 1, "--prefix-closed", "-o",
                  "out/protocols/pthread_mutex_t-pthread_mutex_unlock.json",
                  stdin="pthread_mutex_lock pthread_mutex_unlock " * 2)
        self.assertNotIn("mutex", self.analyze("check", ".", "out").stdout)

    def test_a_leak_in_a_helper_is_reported_once(self):
        self.project(FIXTURE)
        self.analyze(".", "out")
        self.project(self.write("helper.c", """#include <stdio.h>
            static int peek(void) { FILE* in = fopen("x", "r"); return in ? fgetc(in) : 0; }
            int one_caller(void) { return peek(); }
            int another_caller(void) { return peek() + 1; }"""))
        printed = self.analyze("check", ".", "out").stdout
        self.assertEqual(re.findall(r"helper.c:(\d+):\d+: warning", printed), ["2"])

    def test_plain_values_and_returned_buffers_are_not_handles(self):
        users = "".join(f"""
            void greet{i}(void) {{ show(1, translate("hello")); }}
            void owner{i}(void) {{ char* text = path_of(0); look(text); release(text); }}"""
                        for i in range(6))
        self.project(self.write("values.c", """
            int translate(const char*); void show(int, int);
            char* path_of(char* buffer); void look(char*); void release(char*);
            void only_translates(void) { translate("bye"); }
            void has_a_buffer(void) { char own[9]; look(path_of(own)); }
            void leaks(void) { look(path_of(0)); }""" + users))
        self.analyze(".", "out")
        self.assertEqual(self.places(), {(6, "missing-end")})

    def test_a_release_on_some_paths_is_no_vote_against_it(self):
        functions = [f"void good{i}(void) {{ int h = take(); use(h); give(h); }}" for i in range(3)]
        functions += [f"void lapse{i}(int b) {{ int h = take(); use(h); if (b) give(h); }}"
                      for i in range(3)]
        self.project(self.write("lapses.c", "\n".join(
            ["int take(void); void use(int); void give(int);", *functions])))
        self.analyze(".", "out")
        self.assertEqual(self.places(), {(line, "missing-end") for line in (5, 6, 7)})

    def test_an_argument_of_an_acquire_is_no_handle(self):
        users = "".join(f"""
            void user{i}(void) {{ int h = take(name()); use(h); give(h); }}
            void copier{i}(void) {{ char* n = copy(); edit(n); int h = take(n); give(h); }}"""
                        for i in range(4))
        self.project(self.write("names.c", """
            char* name(void); char* copy(void); void edit(char*);
            int take(char*); void use(int); void give(int);
            void only_names(void) { name(); }""" + users))
        self.analyze(".", "out", status=0)
        self.assertEqual(self.places(), set())

    def test_a_file_that_does_not_compile_is_an_error(self):
        self.project(FIXTURE, self.write("broken.c", "int f( {"))
        self.assertIn("broken.c does not compile", self.analyze(".", "out", status=2).stderr)
        self.assertEqual(self.places(), planted_in(FIXTURE))

    @unittest.skipUnless(shutil.which("clang-19"), "needs clang-19")
    def test_the_plugin(self):
        self.project(FIXTURE)
        self.analyze(".", "out")
        # In a build with sanitizers, the plugin needs their runtime.
        runtime = subprocess.check_output(
            ["clang-19", f"-print-file-name=libclang_rt.asan-{os.uname().machine}.so"], text=True)
        sanitized = {"LD_PRELOAD": runtime.strip(),
                     "ASAN_OPTIONS": "allow_user_poisoning=0:detect_leaks=0"}
        # Clang's own checker of streams would end a path at its fault, before ours has seen it.
        done = subprocess.run(
            ["clang-19", "--analyze", f"-fplugin={PLUGIN}", "-Xclang",
             "-analyzer-disable-checker=unix.Stream", "-Xclang",
             "-analyzer-checker=tracefold.Protocols", FIXTURE], cwd=self.folder, text=True,
            capture_output=True,
            env={**os.environ, **(sanitized if b"__asan_" in PLUGIN.read_bytes() else {})})
        self.assertEqual(done.stderr.count("[tracefold.Protocols]"), len(planted_in(FIXTURE)),
                         done.stderr)
