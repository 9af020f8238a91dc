"""Small SVG charts for the docs."""

from collections.abc import Mapping, Sequence
from html import escape
from math import log10
from pathlib import Path

COLOURS = ["#222222", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#d55e00"]
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 340, 60, 570, 40, 250


def line_chart(path: Path, title: str, labels: Sequence[str],
               series: Mapping[str, Sequence[float]], logarithmic: bool = False) -> None:
    scaled = {name: [log10(v) if logarithmic else v for v in values]
              for name, values in series.items()}
    everything = [value for values in scaled.values() for value in values]
    low = min(everything)
    span = max(everything) - low or 1

    def x(i: int) -> float:
        return LEFT + (RIGHT - LEFT) * (i + 0.5) / len(labels)

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - low) / span

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
             f'<text x="{LEFT}" y="22" font-weight="bold">{escape(title)}</text>']
    for tick in (low + span * i / 4 for i in range(5)):
        parts.append(f'<path d="M{LEFT} {y(tick):.0f}H{RIGHT}" stroke="#ddd"/><text x="{LEFT - 6}" '
                     f'y="{y(tick) + 4:.0f}" text-anchor="end">'
                     f'{10 ** tick if logarithmic else tick:.3g}</text>')
    for i, label in enumerate(labels):
        parts.append(f'<text transform="translate({x(i):.0f} {BOTTOM + 16}) rotate(35)">'
                     f'{escape(label)}</text>')
    for row, (colour, (name, values)) in enumerate(zip(COLOURS, scaled.items())):
        points = " ".join(f"{x(i):.0f},{y(value):.0f}" for i, value in enumerate(values))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
                     f'<text x="{RIGHT + 12}" y="{TOP + 10 + 18 * row}" fill="{colour}">'
                     f'{escape(name)}</text>')
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
                    'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n")
