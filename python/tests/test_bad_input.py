"""Bad input raises an ordinary exception that names it."""

import numpy as np
import pytest

import kicklab
from kicklab import Scene

NAN = float("nan")


def ball():
    return kicklab.Simulation("rebound-board").balls[0]


def board():
    return kicklab.Simulation("rebound-board").solids[0]


def sweep(**options):
    return kicklab.sweep("flight", **options)


CASES = [
    ("free-kick", lambda: Scene("freekick")),
    ("int", lambda: Scene(7)),
    ("ball.pressure_bar", lambda: Scene("flight", {"ball.presure_bar": 1})),
    ("ball.pressure_bar", lambda: Scene("flight")["ball.presure_bar"]),
    ("solids.3", lambda: Scene("flight")["solids.3.friction"]),
    ("gravity", lambda: Scene({"gravty": 1})),
    ("launch.speed", lambda: Scene("flight", {"launch.speed": NAN})),
    ("launch.speed", lambda: Scene("flight", {"launch.speed": "fast"})),
    ("launch.speed", lambda: Scene("flight", {"launch.speed": 1j})),
    ("air.wind", lambda: Scene("flight", {"air.wind": np.zeros(2)})),
    ("air.wind", lambda: Scene("flight", {"air.wind": np.array([0, np.inf, 0])})),
    ("export.fps", lambda: kicklab.run("flight", fps=0)),
    ("export.fps", lambda: kicklab.run(Scene("flight", {"duration": 3600}), fps=1e6)),
    ("dt", lambda: kicklab.Simulation("flight").advance(NAN)),
    ("dt", lambda: kicklab.Simulation("flight").advance(-1)),
    ("dt", lambda: kicklab.Simulation("flight").advance("soon")),
    ("ball.mass", lambda: kicklab.Simulation("flight").edit("ball.mass", 1)),
    ("impulse", lambda: ball().apply_impulse([1, 2])),
    ("impulse", lambda: ball().apply_impulse([1, [2], 3])),
    ("impulse", lambda: ball().apply_impulse("abc")),
    ("impulse", lambda: ball().apply_impulse([0, NAN, 0])),
    ("impulse", lambda: ball().apply_impulse([1e300, 0, 0])),
    ("`at`", lambda: ball().apply_impulse([0, 1, 0], at=np.zeros((3, 1)))),
    ("solids.0", lambda: board().drive([0, 1, 0])),
    ("launch.speed", lambda: sweep(vary={"launch.sped": [1]})),
    ("launch.speed", lambda: sweep(vary={"launch.speed": []})),
    ("launch.speed", lambda: sweep(vary={"launch.speed": 3})),
    ("launch.speed", lambda: sweep(rows={"launch.speed": np.array([1, NAN])})),
    ("launch.speed", lambda: sweep(rows={"launch.speed": np.array([1, 1e9])})),
    ("launch.speed", lambda: sweep(rows={"launch.speed": np.ones((4, 2))})),
    ("launch.speed", lambda: sweep(rows={"launch.speed": np.array(["a", "b"])})),
    ("launch.speed", lambda: sweep(rows={"launch.speed": np.array([])})),
    ("gravity", lambda: sweep(rows={"launch.speed": [1, 2], "gravity": [1, 2, 3]})),
    ("rows", lambda: sweep(rows=np.ones((4, 2)))),
    ("launch.speed", lambda: sweep(scatter={"launch.speed": NAN})),
    ("samples", lambda: sweep(samples=-1)),
    ("samples", lambda: sweep(samples=10**30)),
    ("samples", lambda: sweep(samples="many")),
    ("threads", lambda: sweep(threads=0)),
    ("until", lambda: sweep(until="later")),
    ("gravity", lambda: kicklab.compare("flight", {"gravity": []})),
    ("target", lambda: kicklab.aim("flight", [0, NAN, 1])),
    ("target", lambda: kicklab.aim("flight", [0, 1])),
    ("data", lambda: kicklab.fit("flight", {"t": [0, 1], "y": [1]})),
    ("missing.csv", lambda: kicklab.fit("flight", "missing.csv")),
    ("width", lambda: kicklab.render("flight", width=0)),
    ("camera", lambda: kicklab.render("flight", camera="drone")),
    ("time", lambda: kicklab.render("flight", time=NAN)),
]


@pytest.mark.parametrize(("name", "call"), CASES)
def test_the_exception_names_what_is_wrong(name, call):
    with pytest.raises((ValueError, TypeError)) as refusal:
        call()
    assert name in str(refusal.value)


def test_the_message_is_the_command_lines(command):
    with pytest.raises(ValueError) as refusal:
        Scene("flight", {"ball.mass": -1})
    done = command("run flight --set ball.mass=-1")
    assert (done.returncode, done.stderr) == (2, f"error: --set: {refusal.value}\n")
