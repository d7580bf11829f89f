"""The package as a whole: Ctrl-C, threads, progress, its docstrings and its examples."""

import inspect
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import kicklab
from kicklab import _progress

EXAMPLES = Path(__file__).parents[1] / "examples"
# Each of these calls would take hours.
SLOW = kicklab.Scene("drop-test", {"duration": 3600, "ball.subdivisions": 3})
LONG_CALLS = {
    "run": lambda: kicklab.run(SLOW, fps=10),
    "advance": lambda: kicklab.Simulation(SLOW).advance(1e6),
    "results": lambda: kicklab.results(SLOW),
    "sweep": lambda: kicklab.sweep(
        "impact", scatter={"launch.speed": 1}, samples=10**7, backend="cpu"
    ),
}


def interrupt(call):
    """The timer's thread can send its signal only if the call lets go of the interpreter."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c(name):
    interrupt(LONG_CALLS[name])


def test_an_interrupted_simulation_still_pickles_bit_for_bit():
    simulation = kicklab.Simulation("drop-test")
    interrupt(lambda: simulation.advance(1e9))
    twin = pickle.loads(pickle.dumps(simulation))
    assert twin.time == simulation.time
    np.testing.assert_array_equal(twin.balls[0].nodes, simulation.balls[0].nodes)


def test_a_long_call_shows_its_progress_on_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if " of " in text:
                raise InterruptedError(text)
            return 0

    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(InterruptedError, match="of 10,000,000"):
        LONG_CALLS["sweep"]()


def test_every_public_name_has_a_docstring():
    public = [getattr(kicklab, name) for name in kicklab.__all__ if name != "__version__"]
    members = [
        member
        for owner in filter(inspect.isclass, public)
        for name, member in inspect.getmembers(owner)
        if not name.startswith("_")
    ]
    assert [item for item in public + members if not inspect.getdoc(item)] == []


def test_the_command_has_the_packages_version_and_the_app(command, monkeypatch):
    assert command("--version").stdout == f"kicklab {kicklab.__version__}\n"
    if sys.platform == "linux":
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"):
            monkeypatch.delenv(name, raising=False)
        done = command("free-kick")
        assert done.returncode == 1 and "display" in done.stderr


def example(name, folder):
    line, environment = [sys.executable, EXAMPLES / name], {**os.environ, "MPLBACKEND": "agg"}
    return subprocess.check_output(line, cwd=folder, env=environment, text=True).split()


def test_the_designed_ball_rebounds_as_it_was_asked_to(tmp_path):
    assert float(example("design_ball.py", tmp_path)[3]) == pytest.approx(1.35, abs=0.01)


def test_the_plot_of_a_bounce_is_written(tmp_path):
    example("plot_bounce.py", tmp_path)
    assert (tmp_path / "bounce.png").read_bytes().startswith(b"\x89PNG")


def test_the_steered_paddle_never_drops_its_ball(tmp_path):
    hits, _, _, drops, *_ = example("steer_paddle.py", tmp_path)
    assert int(hits) > 10 and int(drops) == 0
