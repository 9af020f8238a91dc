"""Generates a C project that uses made-up handle APIs in many correct ways, with planted faults."""

import json
import random
import string
from pathlib import Path

FAULTS = ["leak", "early-return", "skipped-first", "skipped-last", "swapped", "use-after-end",
          "double-release", "double-acquire"]
STYLES = ["plain", "loop", "goto", "checked", "conditional", "alias", "helper", "escape", "borrow"]


class Api:
    """One kind of handle: acquire, some steps in order, any uses, a last step, and release."""

    def __init__(self, dice, shape):
        def name():
            return "".join(dice.choices(string.ascii_lowercase, k=8))

        self.dice, self.shape, self.tag = dice, shape, name()
        self.acquire, self.release = name(), name()
        is_lock = shape in ("global", "field")
        self.steps = [] if is_lock else [name(), name()]
        self.last = [] if is_lock else [name()]
        self.uses = [name() for _ in range(2)]
        self.type = "int" if shape == "int" else f"struct {self.tag}*"
        self.is_created = shape in ("int", "pointer")

    def declarations(self):
        lines = [f"struct {self.tag} {{ long state; }};", f"extern struct {self.tag} g_{self.tag};",
                 f"struct has_{self.tag} {{ int n; struct {self.tag} part; }};",
                 f"{self.type} {self.acquire}(int);" if self.is_created
                 else f"int {self.acquire}({self.type});"]
        calls = [*self.steps, *self.last, *self.uses, self.release]
        return lines + [f"int {call}({self.type});" for call in calls]

    def opening(self, is_checked):
        handle = {"global": f"&g_{self.tag}", "field": "&self->part", "local": "&object"}
        if self.is_created:
            failed = "h < 0" if self.shape == "int" else "!h"
            return [f"h = {self.acquire}(n);", *[f"if ({failed}) return -1;"] * is_checked]
        call = f"{self.acquire}(h)"
        return [f"h = {handle[self.shape]};",
                f"if ({call} != 0) return -1;" if is_checked else f"{call};"]

    def body(self, style, fault):
        def calls(names):
            return [f"{name}(h);" for name in names]

        opening = self.opening(style in ("checked", "goto") or self.dice.random() < 0.3)
        steps, last, release = calls(self.steps), calls(self.last), calls([self.release])
        uses = calls(self.dice.choices(self.uses, k=self.dice.randint(1, 3))) + ["work(n);"]
        if style == "loop":
            uses = ["for (int i = 0; i < n; ++i) {", *uses, "}"]
        elif style == "goto":
            uses = ["if (work(n) < 0) goto out;", *uses, "out:;"]
        elif style == "alias":
            release = [f"{self.type} other = h;", f"{self.release}(other);"]
        elif style == "helper":
            last, release = [], [f"finish_{self.tag}(h);"]
        elif style == "escape" and self.is_created:
            last, release = [], [f"kept_{self.tag} = h;"]
        elif style == "borrow" and self.steps:
            return ["h = given;", *uses]
        before = [*opening, *(steps[::-1] if fault == "swapped"
                              else steps[fault == "skipped-first":])]
        before += opening[-1:] * (fault == "double-acquire")
        uses += ["if (work(n) > 9) return 1;"] * (fault == "early-return")
        after = last * (fault != "skipped-last") + release * (fault != "leak")
        after += calls([self.release]) * (fault == "double-release")
        after += calls(self.uses[:1]) * (fault == "use-after-end")
        if style == "conditional":
            return ["if (b) {", *before, "}", "work(n);", "if (b) {", *uses, *after, "}"]
        return before + uses + after

    def function(self, name, style, fault):
        return "\n".join([f"int {name}(struct has_{self.tag}* self, {self.type} given, int n, "
                          "int b) {", f"struct {self.tag} object;", f"{self.type} h = 0;",
                          *self.body(style, fault), "return 0;", "}"])

    def helpers(self):
        ending = " ".join(f"{call}(h);" for call in [*self.last, self.release])
        return [f"extern {self.type} kept_{self.tag};",
                f"static inline void finish_{self.tag}({self.type} h) {{ {ending} }}"]

    def faults(self):
        return [fault for fault in FAULTS
                if (self.steps or fault not in ("skipped-first", "skipped-last", "swapped"))
                and not (self.is_created and fault == "double-acquire")]


def generate(folder: Path, seed: int, correct_users: int = 30):
    """Writes the project. Returns the fault of each function, which is None for a correct one."""
    dice = random.Random(seed)
    apis = [Api(dice, shape) for shape in ("pointer", "int", "int", "global", "field", "local")]
    header = ["int work(int);"] + [line for api in apis
                                   for line in api.declarations() + api.helpers()]
    (folder / "api.h").write_text("\n".join(header) + "\n")
    files = [['#include "api.h"'] for _ in range(4)]
    planted = {}
    for api in apis:
        plans = [(dice.choice(STYLES), None) for _ in range(correct_users)]
        for style, fault in plans + [(dice.choice(STYLES[:6]), fault) for fault in api.faults()]:
            name = f"user_{len(planted)}"
            planted[name] = fault
            dice.choice(files).append(api.function(name, style, fault))
    for number, parts in enumerate(files):
        (folder / f"{number}.c").write_text("\n".join(parts) + "\n")
    (folder / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(folder), "file": f"{number}.c", "arguments": ["cc", "-c", f"{number}.c"]}
         for number in range(len(files))]))
    return planted
