"""Plots a run's path and energy: `python3 plot_export.py kick.parquet kick.png`."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

export, picture = sys.argv[1:]
frames = pd.read_parquet(export) if export.endswith(".parquet") else pd.read_csv(export)

figure, (side, above, energy) = plt.subplots(3, figsize=(8, 8), layout="constrained")
frames.plot(x="y", y="z", ax=side, legend=False, xlabel="y (m)", ylabel="height (m)")
frames.plot(x="y", y="x", ax=above, legend=False, xlabel="y (m)", ylabel="x (m)")
frames.plot(
    x="t", y=["energy_motion", "loss_air", "loss_net"], ax=energy, xlabel="t (s)", ylabel="J"
)
figure.savefig(picture)
