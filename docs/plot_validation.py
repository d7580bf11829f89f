"""Rewrites the table and the plots of validation.md from a release build. Needs matplotlib.

cargo build --release && python3 docs/plot_validation.py
"""

import json
import re
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent
KICKLAB = DOCS.parent / "target" / "release" / "kicklab"
# The summary's field, its name in `kicklab validate`, the axis label, and the scale from SI.
QUANTITIES = [
    ("restitution", "restitution", "Restitution", 1),
    ("contact_time", "contact time", "Contact time (ms)", 1e3),
    ("deformation", "deformation", "Deformation (mm)", 1e3),
]
MESHES = {0: "92 nodes", 1: "362 nodes (default)", 2: "1,442 nodes", 3: "5,762 nodes"}


def kicklab(*arguments):
    # A missed figure exits with 1, and still belongs in the table.
    return json.loads(
        subprocess.run([KICKLAB, *arguments, "--json"], stdout=subprocess.PIPE, check=False).stdout
    )


def bounce(speed, bar, subdivisions):
    settings = [
        f"launch.speed={speed}",
        f"ball.pressure_bar={bar}",
        f"ball.subdivisions={subdivisions}",
    ]
    return kicklab("run", "impact", *(f"--set={setting}" for setting in settings))["events"][0]


def plot(name, label, xs, bounce_at, figures=()):
    figure, axes = plt.subplots(1, 3, figsize=(11, 3.3), layout="constrained")
    for level, mesh in MESHES.items():
        bounces = [bounce_at(x, level) for x in xs]
        for axis, (field, _, title, scale) in zip(axes, QUANTITIES):
            axis.plot(
                xs,
                [found[field] * scale for found in bounces],
                label=mesh,
                linewidth=2.2 if level == 1 else 0.9,
            )
            axis.set(xlabel=label, ylabel=title)
    for axis, (_, quantity, _, _) in zip(axes, QUANTITIES):
        for row in figures:
            if match := re.fullmatch(rf"Impact at (\d+) m/s: {quantity}", row["name"]):
                axis.plot([int(match[1])] * 2, [row["low"], row["high"]], "k_-", markersize=9)
    axes[0].legend(frameon=False)
    figure.savefig(DOCS / "images" / name, dpi=90)


def span(low, high):
    return f"{low:.4g}" if low == high else f"{low:.4g} to {high:.4g}"


def table_row(row):
    accepted = [row["low"], row["high"]]
    given = span(*row["reference"]) if row["reference"] else ""
    own = span(*accepted) if accepted != row["reference"] else ""
    simulated = f"{row['simulated']:.{3 if row['simulated'] < 1000 else 4}g}"
    cells = [
        row["name"],
        given,
        own,
        simulated,
        row["unit"],
        row["verdict"],
        row["kind"],
        row["source"],
    ]
    return f"| {' | '.join(cells)} |\n"


figures = kicklab("validate")["figures"]
plot(
    "impact.png",
    "Speed (m/s), at 1 bar",
    range(4, 37, 2),
    lambda speed, level: bounce(speed, 1, level),
    figures,
)
plot(
    "pressure.png",
    "Pressure (bar), at 6.1 m/s",
    [tenths / 10 for tenths in range(3, 16)],
    lambda bar, level: bounce(6.1, bar, level),
)
page = DOCS / "validation.md"
header = (
    "| Figure | Source gives | kicklab accepts | kicklab gives | Unit | Verdict | Kind | Source |\n"
)
table = header + "|---" * 8 + "|\n" + "".join(map(table_row, figures))
page.write_text(
    re.sub(r"\| Figure \|.*\n(\|.*\n)*", table, page.read_text(encoding="utf-8")), encoding="utf-8"
)
