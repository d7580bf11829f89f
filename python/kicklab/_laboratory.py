"""Tests of a scene's ball by itself. Each follows the command of its name."""

import json
from typing import Any

from . import _native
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
