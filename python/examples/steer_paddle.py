"""Keeps a table-tennis ball up in a side wind, by steering a paddle under it."""

import math

import kicklab

TICK = 0.005  # s
simulation = kicklab.Simulation(
    {
        "venue": "open",
        "ball.preset": "table-tennis",
        "launch": {"position": [0, 0, 1.5], "speed": 0},
        "air.wind.x": 1,
        "solids": [
            {
                "name": "paddle",
                "size": [0.2, 0.2, 0.01],
                "position": [0, 0, 1],
                "velocity": [0, 0, 0],
            }
        ],
    }
)
ball, paddle = simulation.balls[0], simulation.solids[0]
while simulation.time < 10:
    velocity = ball.velocity + 20 * (ball.position - paddle.position)
    # Rise to meet a ball that is about to land, and otherwise go back to 1 m.
    is_landing = ball.velocity[2] < 0 and ball.position[2] < 1.15
    velocity[2] = 0.5 if is_landing else 10 * (1 - paddle.position[2])
    paddle.drive(velocity)
    simulation.advance(TICK)

solids = [event["solid"] for event in simulation.summary["events"] if event["kind"] == "bounce"]
drift = math.hypot(*ball.position[:2])
print(f"{solids.count('paddle')} hits and {solids.count('ground')} drops, {drift:.1f} m downwind")
