"""Tests of a scene's ball by itself. Each follows the command of its name."""

import json
from typing import Any

import numpy as np

from . import _native
from ._convert import Table, floats, real, whole
from ._progress import Progress
from ._scene import Scene, SceneLike


def standard(scene: SceneLike) -> dict[str, Any]:
    """Puts the ball through the tests of its preset's governing body.

    Returns `tests`, each with its `name`, `value`, `low`, `high` and `passed`. A limit that the
    rules do not set is `None`. A ball that fails raises nothing.
    """
    with Progress("standard") as report:
        found: dict[str, Any] = json.loads(_native.standard(Scene(scene)._native, report))
    return found


def squeeze(scene: SceneLike, to: float) -> Table:
    """Presses the ball slowly between two smooth plates by `to` metres in all, and lets it back.

    Returns a table of `squeeze` in m, `force` in N and gauge `pressure` in Pa, in time order.
    """
    with Progress("squeeze") as report:
        curve = json.loads(_native.squeeze(Scene(scene)._native, real("to", to) or 0.0, report))
    return {name: np.array(values) for name, values in curve.items()}


def modes(scene: SceneLike, count: int | None = None) -> dict[str, Any]:
    """Finds the free ball's lowest natural frequencies, without the six rigid motions.

    Returns `frequencies` in Hz, rising and with repeats; `nodes`, at rest and from the centre of
    mass; and `shapes`, as modes x nodes x 3, each with its greatest shift as 1.

    Args:
        count: How many. `None` for 21, which is a round ball's first three families.
    """
    with Progress("modes") as report:
        found = _native.modes(Scene(scene)._native, whole("count", count), report)
    frequencies, nodes, shapes = map(floats, found)
    return {
        "frequencies": frequencies,
        "nodes": nodes.reshape(-1, 3),
        "shapes": shapes.reshape(len(frequencies), -1, 3),
    }
