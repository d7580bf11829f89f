"""The studies. Each follows the command of its name, and the manual's page on studies."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import (
    Floats,
    Path,
    Table,
    each_to_json,
    floats,
    named_columns,
    real,
    texts,
    vector,
    whole,
    words,
)
from ._progress import Progress
from ._scene import Scene, SceneLike


def _lists(vary: Mapping[str, Any]) -> list[tuple[str, list[str]]]:
    return [(key, each_to_json(key, values)) for key, values in named_columns("vary", vary)]


def _scatters(scatter: Mapping[str, float]) -> list[str]:
    return [f"{key}={sd}" for key, sd in named_columns("scatter", scatter)]


def _row_columns(key: str, values: Any) -> list[tuple[str, bytes | list[str]]]:
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.empty(0, object)
    if array.dtype.kind in "iuf" and array.ndim == 1:
        return [(key, array.astype(np.float64).tobytes())]
    if array.dtype.kind in "iuf" and array.shape[1:] == (3,):
        parts = zip("xyz", array.T.astype(np.float64), strict=True)
        return [(f"{key}.{axis}", part.tobytes()) for axis, part in parts]
    return [(key, each_to_json(key, values))]


def _column(numbers: Floats, known: list[str] | None) -> NDArray[Any]:
    """Where there are `known` words, each number is a place among them."""
    if known is None:
        return numbers
    if not numbers.any():
        return texts(known[:1]).repeat(len(numbers))
    return texts(known)[numbers.astype(np.intp)]


def results(scene: SceneLike, *, until: str = "end") -> dict[str, Any]:
    """Runs a scene, and returns `outcome` and the numbers that a row of a sweep has.

    It keeps no frames and starts no thread, so it is the call for an optimiser's loop. What did not
    happen is NaN.

    Args:
        until: `"end"`, or `"flight"` to stop once the first flight is over.
    """
    return _native.results(Scene(scene)._native, str(until))


def sweep(
    scene: SceneLike,
    vary: Mapping[str, Any] | None = None,
    *,
    rows: Any = None,
    scatter: Mapping[str, float] | None = None,
    samples: int = 1,
    until: str = "end",
    backend: str = "auto",
    threads: int | None = None,
) -> Table:
    """Makes many runs, and returns a column for each varied key and each result.

    What did not happen is NaN. `outcome` and `error` are text, and empty where there is none.

    Args:
        vary: Each key's values. Every combination is run, and the last key changes fastest.
        rows: A dict of equally long arrays, a data frame or a table's path, whose names are keys.
            Each row is one run, or with `vary` one grid. A vector key takes an array of rows x 3.
        scatter: Each key's standard deviation, about each point.
        samples: Runs for each point.
        until: `"end"`, or `"flight"` to stop each run once its first flight is over.
        backend: `"auto"`, `"cpu"` or `"gpu"`.
        threads: `None` for one on each core.
    """
    path = rows if isinstance(rows, str | os.PathLike) else None
    given = [] if rows is None or path is not None else named_columns("rows", rows)
    columns = [column for key, values in given for column in _row_columns(key, values)]
    with Progress("sweep") as report:
        found, gpu_failure = _native.sweep(
            Scene(scene)._native,
            (path, columns),
            _lists({} if vary is None else vary),
            _scatters({} if scatter is None else scatter),
            whole("samples", samples) or 0,
            str(until),
            str(backend),
            whole("threads", threads),
            report,
        )
    if gpu_failure:
        warnings.warn(f"the CPU took over, as {gpu_failure}", stacklevel=2)
    arrays = [np.asarray(data) for _, data, _ in found]
    # The results that no row has are made as one array, whose large pages are quicker to fill.
    shape = sum(not array.size for array in arrays), max(array.size for array in arrays)
    absent = iter(np.full(shape, np.nan))
    table: Table = {
        name: _column(array if array.size else next(absent), known)
        for (name, _, known), array in zip(found, arrays, strict=True)
    }
    _, _, known_errors = found[-1]
    if known_errors != [""]:
        errors = table["error"][table["error"] != ""]
        note = f"{len(errors)} runs have an error in place of their results. The first: {errors[0]}"
        warnings.warn(note, stacklevel=2)
    return table


def compare(scene: SceneLike, vary: Mapping[str, Any]) -> dict[str, Any]:
    """Runs one launch under every combination of the values in `vary`.

    Returns `runs`, each a summary with its label `run` and its `greatest_distance` from the first,
    and a `table` with a row of results for each.
    """
    with Progress("compare") as report:
        text, columns = _native.compare(Scene(scene)._native, _lists(vary), report)
    runs = json.loads(text)["runs"]
    table = {
        "run": texts(run["run"] for run in runs),
        "outcome": texts(run["outcome"] or "" for run in runs),
        **{name: floats(data) for name, data in columns},
        "greatest_distance": np.array([run["greatest_distance"] for run in runs]),
    }
    return {"runs": runs, "table": table}


def aim(
    scene: SceneLike,
    target: ArrayLike,
    *,
    free: str | Iterable[str] | Mapping[str, tuple[float, float]] = (),
    quickest: bool = False,
) -> dict[str, Any]:
    """Solves the launch that puts the ball's centre at `target`.

    Returns `set`, which `Scene.update` takes, `miss`, `time` and `reached`. If no launch gets
    there, `reached` is false and the rest is of the nearest miss.

    Args:
        free: Keys that may change beside the two angles, or a dict of each one's range.
        quickest: Whether to find the quickest shot, and not the one nearest to the scene's.
    """
    if isinstance(free, Mapping):
        free = [f"{key}={':'.join(each_to_json(key, ends))}" for key, ends in free.items()]
    with Progress("aim") as report:
        native, point = Scene(scene)._native, vector("target", target)
        aimed: dict[str, Any] = json.loads(
            _native.aim(native, point, words(free), bool(quickest), report)
        )
    return aimed


def chance(
    scene: SceneLike, *, scatter: Mapping[str, float] | None = None, samples: int | None = None
) -> dict[str, Any]:
    """Maps the chance of scoring over the goal, with a good kicker's scatter unless one is given.

    Returns `spots`, each with its `target` and `chance`, and a `table` of their `x`, `z` and
    `chance`, which is NaN where the ball cannot be flown that far.
    """
    given = None if scatter is None else _scatters(scatter)
    with Progress("chance") as report:
        spots = json.loads(
            _native.chance(Scene(scene)._native, given, whole("samples", samples), report)
        )
    x, _, z = np.array([spot["target"] for spot in spots]).T
    chances = np.array([spot["chance"] for spot in spots], dtype=float)
    return {"spots": spots, "table": {"x": x.copy(), "z": z.copy(), "chance": chances}}


def _as_csv(data: Any) -> str:
    columns = {name: np.asarray(values) for name, values in named_columns("data", data)}
    shapes = {name: column.shape for name, column in columns.items()}
    if len(set(shapes.values())) != 1 or any(len(shape) != 1 for shape in shapes.values()):
        raise ValueError(f"`data` has the shapes {shapes}; give columns of one length")
    text = io.StringIO()
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    csv.writer(text).writerows([list(columns), *rows])
    return text.getvalue()


def _source(data: Path | Any) -> tuple[Path, str | None]:
    return (data, None) if isinstance(data, str | os.PathLike) else ("`data`", _as_csv(data))


def fit(
    scene: SceneLike,
    data: Path | Any,
    *more: Path | Any,
    free: str | Iterable[str] = (),
    start: float | None = None,
    to: float | None = None,
    unit: str | Iterable[str] = (),
    up: str | None = None,
    columns: Iterable[str] = (),
    table: str | None = None,
) -> dict[str, Any]:
    """Fits a scene to a measured track, or its ball to tables of bounces and squeezes.

    Returns `rms`, `parameters` with each key's `value` and `sd`, `warnings`, `notices`, the fitted
    `scene`, and `residuals` as a table.

    Args:
        data: A file's path, or a dict of arrays or a data frame with such a file's headers.
        more: Other tables of bounces or squeezes, to be fitted with the first.
        free: Keys to fit beside the launch.
        start: The track's first time to use, which is the command's `--from`.
        to: Its last.
        unit, up, columns, table: What the data does not say, as for the command.
    """
    with Progress("fit") as report:
        found, residuals, fitted = _native.fit(
            Scene(scene)._native,
            [_source(given) for given in (data, *more)],
            words(free),
            (real("start", start), real("to", to)),
            words(unit),
            None if up is None else str(up),
            words(columns),
            None if table is None else str(table),
            report,
        )
    result: dict[str, Any] = json.loads(found)
    for warning in result["warnings"]:
        warnings.warn(warning, stacklevel=2)
    rows = json.loads(residuals)
    result["scene"] = Scene._of(fitted)
    result["residuals"] = {
        "quantity": texts(row["quantity"] for row in rows),
        **{name: np.array([row[name] for row in rows]) for name in ("at", "measured", "model")},
    }
    return result
