"""A ball physics sandbox: soft and rigid balls, air, solids and cloth nets.

Axes are right-handed with z up, and units are SI unless a name says otherwise. Bad input raises
`ValueError`, or `TypeError` for a value of the wrong type. A run that diverges raises
`RuntimeError`.

    scene = kicklab.Scene("drop-test", {"ball.pressure_bar": 1.1})
    heights = kicklab.run(scene).frames["z"]
"""

from ._laboratory import modes, squeeze, standard
from ._native import VERSION as __version__
from ._run import Run, render, run
from ._scene import Scene
from ._simulation import Ball, Simulation, Solid
from ._studies import aim, chance, compare, fit, results, sweep

__all__ = [
    "Ball",
    "Run",
    "Scene",
    "Simulation",
    "Solid",
    "__version__",
    "aim",
    "chance",
    "compare",
    "fit",
    "modes",
    "render",
    "results",
    "run",
    "squeeze",
    "standard",
    "sweep",
]
