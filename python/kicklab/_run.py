"""One run, as arrays or as a picture."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._convert import Floats, Path, floats, real, whole, words
from ._progress import Progress
from ._scene import Scene, SceneLike

NOTEBOOK_SIZE = (640, 360)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A finished run. A notebook shows it as a picture of its end, with the ball's path.

    Attributes:
        scene: What was run.
        summary: What `kicklab run --json` prints.
        frames: The columns of an exported table.
        nodes: The launched ball's, as frames x nodes x 3. A rigid ball has none.
        knots: Those of all the nets, as frames x knots x 3.
        other_nodes: Each other soft ball's, by its number from 1.

    The last three are `None`, `None` and empty unless the run was made with `nodes=True`.
    """

    scene: Scene
    summary: dict[str, Any]
    frames: dict[str, Floats]
    nodes: Floats | None
    knots: Floats | None
    other_nodes: dict[int, Floats]

    def __repr__(self) -> str:
        counts = f"{len(self.frames['t'])} frames, {len(self.summary['events'])} events"
        return f"<kicklab.Run: {counts}, outcome {self.summary['outcome']}>"

    def _repr_png_(self) -> bytes | None:
        times = (self.scene["duration"], None)
        try:
            with Progress("render") as report:
                still = _native.render(
                    self.scene._native, None, times, (None, None), None, [], NOTEBOOK_SIZE, report
                )
        except RuntimeError:
            # With no graphics adapter, the notebook shows the text.
            return None
        return still[0] if still else None


def run(
    scene: SceneLike,
    *,
    fps: float | None = None,
    nodes: bool = False,
    out: Path | Iterable[Path] = (),
) -> Run:
    """Runs a scene to its end.

    Args:
        fps: Frames for each simulated second, in place of the scene's `export.fps`.
        nodes: Whether to keep every node and knot too.
        out: Files to export to, as by `--out`. That takes a second run.
    """
    scene = Scene(scene, None if fps is None else {"export.fps": fps})
    paths = [out] if isinstance(out, str | os.PathLike) else list(out)
    with Progress("run") as report:
        summary, columns, groups = _native.run(scene._native, bool(nodes), paths, report)
    frames = {name: floats(data) for name, data in columns}
    count = len(frames["t"])
    points = {name: floats(data).reshape(count, -1, 3) for name, data in groups}
    missing = np.empty((count, 0, 3)) if nodes else None
    return Run(
        scene,
        json.loads(summary),
        frames,
        points.pop("node", missing),
        points.pop("knot", missing),
        {int(name[len("ball") : -len("_node")]): found for name, found in points.items()},
    )


def render(
    scene: SceneLike,
    *,
    time: float = 0.0,
    camera: str | None = None,
    show: str | Iterable[str] = (),
    width: int | None = None,
    height: int | None = None,
    out: Path | None = None,
    to: float | None = None,
    fps: int | None = None,
    speed: float | None = None,
) -> NDArray[np.uint8] | None:
    """Draws a scene at a `time`, and returns height x width x 3 bytes of sRGB.

    The options are those of `kicklab render`. With `out` it writes a still or an animation to that
    file instead, and returns `None`.
    """
    times = (real("time", time) or 0.0, real("to", to))
    pace = (whole("fps", fps), real("speed", speed))
    size = (whole("width", width), whole("height", height))
    view = None if camera is None else str(camera)
    with Progress("render") as report:
        still = _native.render(
            Scene(scene)._native, out, times, pace, view, words(show), size, report
        )
    return np.frombuffer(still[1], np.uint8).reshape(*still[2], 3) if still else None
