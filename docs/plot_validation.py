"""Rewrites the table and the plots of validation.md from a release build. Needs matplotlib.

cargo build --release && python3 docs/plot_validation.py
"""

import json
import os
import re
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent
KICKLAB = Path(os.environ.get("CARGO_TARGET_DIR", DOCS.parent / "target")) / "release" / "kicklab"
# The summary's field, its name in `kicklab validate`, the axis label, and the scale from SI.
QUANTITIES = [
    ("restitution", "restitution", "Restitution", 1),
    ("contact_time", "contact time", "Contact time (ms)", 1e3),
    ("deformation", "deformation", "Deformation (mm)", 1e3),
]
MESHES = {0: "92 nodes", 1: "362 nodes", 2: "1,442 nodes (default)", 3: "5,762 nodes"}
# Bar and m/s; then the axisymmetric solver's restitution, contact time, deformation and peak force.
REFERENCE = [
    (0.6, 3, 0.906, 11.3e-3, 11.5e-3, 381),
    (0.6, 22, 0.743, 7.7e-3, 55.5e-3, 3850),
    (0.8, 6, 0.888, 9.47e-3, 19.4e-3, 909),
    (0.8, 32, 0.706, 6.72e-3, 70e-3, 6120),
    (1.0, 9, 0.876, 8.38e-3, 26.1e-3, 1530),
    (1.1, 15, 0.847, 7.44e-3, 39e-3, 2810),
]
TURNS = ["[0,0,0]", "[31.7,0,0]", "[13,57,0]"]
IGA = ["ball.mass=0.426", "ball.skin.loss_tangent=0.3"]


def kicklab(*arguments):
    # A missed figure exits with 1, and still belongs in the table.
    return json.loads(
        subprocess.run([KICKLAB, *arguments, "--json"], stdout=subprocess.PIPE, check=False).stdout
    )


def bounce(speed, bar, subdivisions, *more):
    settings = [
        *more,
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
                linewidth=2.2 if level == 2 else 0.9,
            )
            axis.set(xlabel=label, ylabel=title)
    for axis, (_, quantity, _, _) in zip(axes, QUANTITIES):
        for row in figures:
            if match := re.fullmatch(rf"Impact at (\d+) m/s: {quantity}", row["name"]):
                axis.plot([int(match[1])] * 2, [row["low"], row["high"]], "k_-", markersize=9)
    axes[0].legend(frameon=False)
    figure.savefig(DOCS / "images" / name, dpi=90)


def plot_convergence():
    fields = ["restitution", "contact_time", "deformation", "peak_force"]
    titles = ["Restitution", "Contact time (%)", "Deformation (%)", "Peak force (%)"]
    figure, axes = plt.subplots(1, 4, figsize=(11, 3), layout="constrained")
    nodes, worst = [90 * 4**level + 2 for level in MESHES], []
    for level in MESHES:
        errors = []
        for bar, speed, *expected in REFERENCE:
            for turn in TURNS:
                found = bounce(speed, bar, level, f"launch.orientation_deg={turn}")
                shares = [100 * (found[field] / it - 1) for field, it in zip(fields, expected)]
                errors.append([found["restitution"] - expected[0], *shares[1:]])
        worst.append([max(map(abs, column)) for column in zip(*errors)])
    for axis, title, errors, bound in zip(axes, titles, zip(*worst), [0.02, 3, 3, 8]):
        axis.loglog(nodes, errors, "o-")
        axis.axhline(bound, color="grey", linestyle="--")
        axis.set(xlabel="Nodes", ylabel=title)
        axis.set_xticks(nodes, map(str, nodes))
        axis.set_xticks([], minor=True)
    figure.savefig(DOCS / "images" / "convergence.png", dpi=90)


def plot_iga(figures):
    figure, axes = plt.subplots(1, 3, figsize=(11, 3.3), layout="constrained")
    speeds = range(8, 22)
    bounces = [bounce(speed, 0.9, 2, *IGA) for speed in speeds]
    for axis, (field, quantity, title, scale) in zip(axes, QUANTITIES):
        axis.plot(speeds, [found[field] * scale for found in bounces])
        axis.set(xlabel="Speed (m/s), at 0.9 bar", ylabel=title)
        for row in figures:
            if match := re.fullmatch(rf"Iga's ball at (.+) m/s: {quantity}", row["name"]):
                axis.plot(float(match[1]), row["reference"][0], "ko")
                if row["fitted"]:
                    axis.annotate("  fitted", (float(match[1]), row["reference"][0]))
    figure.savefig(DOCS / "images" / "iga.png", dpi=90)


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
plot_iga(figures)
plot_convergence()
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
