import json
import subprocess

from harness import DATA, HOSTILE, ROOT, ToolTest, needs_data, sizes

ODD = ["a b", "line\nbreak", "<eps>", "__accept__", "q1", "\\x41", "ends\\", "#(x)", " pad ", "0"]


class Exchange(ToolTest):
    def test_every_format_keeps_any_names_and_the_language(self):
        traces = [line.split() for line in HOSTILE.splitlines()] + [ODD, []]
        self.tool("infer", "-", "--reduce", "none", "-o", "m.json",
                  stdin="".join(json.dumps(trace) + "\n" for trace in traces))
        for name in ("m.dot", "m.aut", "m.mata", "m.att"):
            with self.subTest(name):
                self.tool("convert", "m.json", "-o", name)
                self.tool("diff", "m.json", name)

    def test_the_empty_language(self):
        self.write("none.mata", "@NFA-explicit\n%Initial q0\nq0 a q0\n")
        for name in ("m.dot", "m.aut", "m.att", "m.json"):
            self.tool("convert", "none.mata", "-o", name)
            self.tool("diff", "none.mata", name)

    def test_a_determinized_model_has_one_way_for_each_event(self):
        self.tool("infer", ROOT / "tests/data/figure1.traces", "-o", "m.json")
        self.tool("convert", "m.json", "--determinize", "-o", "d.json")
        self.tool("diff", "m.json", "d.json")
        [model] = json.loads(self.read("d.json"))["members"]
        ways = [(source, event) for source, event, *_ in model["transitions"]]
        self.assertEqual((len(model["initial"]), len(ways)), (1, len(set(ways))))

    def test_other_tools_load_the_output(self):
        got = self.report("infer", self.write("log", HOSTILE), "-o", "m.att", "-o", "m.dot",
                          "-o", "m.png", "-o", "m.pdf", "-o", "m.mmd")
        printed = subprocess.check_output(
            "dot -Tplain m.dot >/dev/null && fstcompile --acceptor --isymbols=m.syms m.att |"
            "fstprint --isymbols=m.syms --osymbols=m.syms", shell=True, cwd=self.folder)
        self.tool("diff", self.write("back.att", printed), "m.dot")
        self.assertEqual(self.read("m.mmd").count(" : "), got["transitions"])
        self.assertNotIn("<", self.read("m.mmd"))

    def test_aut_states_all_accept(self):
        self.write("m.aut", 'des (0, 2, 3)\n(0,"a",1)\n(0,b,2)\n')
        self.assertEqual(sizes(self.report("convert", "m.aut")), [3, 2, 1, 3])

    def test_damaged_automata(self):
        for name, text in [("m.aut", 'des (0, 2, 3)\n(0,"a",1)\n'), ("m.att", "0 1 5 7\n"),
                           ("m.dot", "digraph { a -> b [label=x"), ("m.att", "0 1 a b\n"),
                           ("m.dot", "digraph { a -> b [label=x] }"),
                           ("m.mata", "@NFA-explicit\n%Final !q1\n")]:
            self.refuses(["convert", self.write(name, text)], name)

    def test_saved_files_of_each_version_load(self):
        self.tool("check", ROOT / "tests/data/model-v1.json", ROOT / "tests/data/figure1.traces")
        [oddest] = self.rows("rank", ROOT / "tests/data/model-v3.json", "-", stdin="login commit\n")
        self.assertTrue(oddest["odd"])
        got = self.report("convert", ROOT / "tests/data/ensemble-v1.json")
        self.assertEqual(got["members"], 3)

    @needs_data
    def test_the_reference_models_accept_their_walks(self):
        models = sorted(DATA.glob("paper/*.dot"))
        self.assertEqual(len(models), 10)
        for model in models:
            self.tool("check", model, model.with_suffix(".traces"))
