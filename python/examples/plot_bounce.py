"""Plots a bounce's restitution and contact time against the ball's pressure, into bounce.png."""

import matplotlib.pyplot as plt
import numpy as np

import kicklab

speeds = [5, 15, 25]
table = kicklab.sweep(
    "impact", vary={"launch.speed": speeds, "ball.pressure_bar": np.linspace(0.4, 1.4, 11)}
)
figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
for speed in speeds:
    rows = table["launch.speed"] == speed
    pressures = table["ball.pressure_bar"][rows]
    left.plot(pressures, table["restitution"][rows], label=f"{speed} m/s")
    right.plot(pressures, table["contact_time"][rows] * 1e3)
left.set(xlabel="Pressure (bar)", ylabel="Restitution")
right.set(xlabel="Pressure (bar)", ylabel="Contact time (ms)")
left.legend()
figure.savefig("bounce.png")
