"""Finds the pressure at which a football comes back up to 1.35 m from the 2 m drop test."""

from scipy.optimize import brentq

import kicklab

WANTED = 1.35  # m, of the underside
scene = kicklab.Scene("drop-test")


def rebound(pressure_bar: float) -> float:
    scene["ball.pressure_bar"] = pressure_bar
    events = kicklab.run(scene).summary["events"]
    apex = next(event for event in events if event["kind"] == "apex")
    return apex["position"][2] - scene["ball.radius"]


pressure_bar = brentq(lambda bar: rebound(bar) - WANTED, 0.3, 1.5, xtol=0.002)
print(f"{pressure_bar:.2f} bar gives {rebound(pressure_bar):.3f} m")
