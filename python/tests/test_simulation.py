"""Stepping, pushing, copying and pickling."""

import copy
import pickle

import numpy as np
import pytest

import kicklab

MASS, RADIUS = 0.43, 0.11
VOID = {
    "venue": "open",
    "gravity": 0,
    "air.enabled": False,
    "ground.surface": "none",
    "launch": {"position": [0, 0, 1], "speed": 0},
}
PADDLE = {"name": "paddle", "size": [1, 0.1, 1], "position": [0, -0.5, 1], "velocity": [0, 0, 0]}


def test_an_impulse_gives_speed_and_spin_which_last_past_the_duration():
    simulation = kicklab.Simulation({**VOID, "ball.model": "rigid", "duration": 1})
    ball = simulation.balls[0]
    ball.apply_impulse([0, MASS, 0], at=[0, 0, 1 + RADIUS])
    simulation.advance(5)
    assert simulation.time == 5 and ball.nodes.shape == (0, 3)
    np.testing.assert_allclose(ball.position, [0, 5, 1], atol=1e-9)
    np.testing.assert_allclose(ball.spin, [-1.5 / RADIUS, 0, 0], atol=1e-2)


def test_a_driven_paddle_sends_a_ball_off_at_one_plus_e_times_its_speed():
    ball = {"model": "rigid", "restitution": 0.8, "restitution_slope": 0}
    simulation = kicklab.Simulation({**VOID, "ball": ball, "solids": [PADDLE]})
    paddle = simulation.solids[0]
    paddle.place([0, -1, 1])
    paddle.drive([0, 2, 0])
    simulation.advance(1)
    assert paddle.name == "paddle" and paddle.position[1] == pytest.approx(1)
    assert simulation.balls[0].velocity[1] == pytest.approx(3.6, abs=0.02)


def test_a_ball_at_rest_is_held_up_by_its_weight():
    scene = kicklab.Scene("drop-test", {"ball.model": "rigid", "launch.clearance": 0})
    simulation = kicklab.Simulation(scene)
    simulation.edit("gravity", 5)
    simulation.advance(0.1)
    assert simulation.balls[0].contact_forces["ground"][2] == pytest.approx(MASS * 5)


def test_a_copy_and_a_pickle_taken_in_mid_contact_go_on_bit_for_bit():
    original = kicklab.Simulation({**VOID, "solids": [PADDLE]})
    original.solids[0].drive([0, 5, 0])
    original.advance(0.0123)
    original.balls[0].apply_impulse([0.1, 0, 0])
    original.edit("ball.pressure_bar", 0.6)
    while not original.balls[0].contact_forces:
        original.advance(0.0017)
    twins = [original.copy(), copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    for simulation in (original, *twins):
        simulation.advance(0.05)
    assert original.balls[0].velocity[1] > 5
    for twin in twins:
        np.testing.assert_array_equal(twin.balls[0].nodes, original.balls[0].nodes)
        assert twin.summary == original.summary


def test_a_run_that_diverged_raises_from_then_on():
    simulation = kicklab.Simulation(kicklab.Scene("impact", {"solver.step_scale": 3}))
    for _ in range(2):
        with pytest.raises(RuntimeError, match="diverged"):
            simulation.advance(0.1)
