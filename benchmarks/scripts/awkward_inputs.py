"""Inputs of shapes that are hard in different ways, at any size."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Lines = Callable[[int, random.Random], Iterable[str]]


@dataclass(frozen=True)
class Shape:
    traces: Lines
    events: int  # Ten times the usual size.
    k: int = 2
    automaton: Lines | None = None  # Stands in for the log's model.
    is_interleaved: bool = False


@dataclass(frozen=True)
class Files:
    log: Path
    labelled: Path
    smaller: Path  # Labelled, with a tenth of the events, for the searches.
    automaton: Path | None


def words(count: int, names: int, dice: random.Random) -> str:
    return " ".join(f"e{number}" for number in dice.choices(range(names), k=count))


def uniform(names: int, length: int = 20) -> Lines:
    return lambda n, dice: (words(length, names, dice) for _ in range(n // length))


def sessions(n: int, dice: random.Random) -> Iterable[str]:
    """Walks of a machine with 30 states and three events from each."""
    moves = [[(f"e{event}", dice.randrange(30)) for event in dice.sample(range(40), 3)]
             for _ in range(30)]
    for _ in range(n // 20):
        state, trace = 0, []
        for choice in dice.choices(range(3), k=20):
            event, state = moves[state][choice]
            trace.append(event)
        yield " ".join(trace)


def ring(is_closed: bool) -> Lines:
    return lambda n, _: [f"des (0, {n}, {n + (not is_closed)})",
                         *(f"({i}, e0, {(i + 1) % n if is_closed else i + 1})" for i in range(n))]


def repeated(n: int, _: random.Random) -> Iterable[str]:
    return ["e0 " * n]


SHAPES = {
    "sessions": Shape(sessions, 10**7, k=5),
    "2 names": Shape(uniform(2), 10**7),
    "100,000 names": Shape(uniform(10**5), 2 * 10**6),
    "one trace": Shape(lambda n, dice: [words(n, 20, dice)], 10**7),
    "one-event traces": Shape(lambda n, _: ["e0", "e1"] * (n // 2), 10**7),
    "equal traces": Shape(lambda n, dice: [words(20, 20, dice)] * (n // 20), 10**7, k=64),
    "different, k = 1": Shape(uniform(20), 10**7, k=1),
    "different, k = 64": Shape(uniform(20), 2 * 10**6, k=64),
    "shared prefixes": Shape(lambda n, dice: ("a b " * 500 + words(3, 9, dice)
                                              for _ in range(n // 1000)), 10**7, k=64),
    "open cases": Shape(uniform(7, 3), 3 * 10**6, is_interleaved=True),
    "chain": Shape(repeated, 10**6, automaton=ring(False)),
    "cycle": Shape(repeated, 10**6, automaton=ring(True)),
}


def labelled(traces: Iterable[str]) -> list[str]:
    """By the last event. The first two rows make sure of both labels."""
    return ["- e0 bad", "+ e0",
            *(f"{'+-'[ord(trace.rstrip()[-1]) % 2]} {trace}" for trace in traces)]


def as_rows(traces: list[str]) -> list[str]:
    """Every case begins before any goes on."""
    steps = zip(*(trace.split() for trace in traces))
    return ["case,event", *(f"{case},{event}" for step in steps for case, event in enumerate(step))]


def write_files(shape: Shape, events: int, folder: Path) -> Files:
    def write(name: str, lines: Iterable[str]) -> Path:
        (folder / name).write_text("\n".join(lines) + "\n")
        return folder / name

    dice = random.Random(1)
    traces = list(shape.traces(events, dice))
    return Files(write("log", as_rows(traces) if shape.is_interleaved else traces),
                 write("labelled", labelled(traces)),
                 write("smaller", labelled(shape.traces(events // 10, dice))),
                 write("model.aut", shape.automaton(events, dice)) if shape.automaton else None)
