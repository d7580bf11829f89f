"""Python's values as the native module takes them, and its bytes as arrays."""

import json
import numbers
import os
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Table: TypeAlias = dict[str, NDArray[Any]]
Path: TypeAlias = str | os.PathLike[str]


def to_json(name: str, value: object) -> str:
    def plain(other: object) -> object:
        if isinstance(other, os.PathLike):
            return os.fspath(other)
        if hasattr(other, "__array__") and (array := np.asarray(other)).dtype.kind in "biufUO":
            return array.astype(float).tolist() if array.dtype.kind == "f" else array.tolist()
        raise TypeError(f"`{name}` holds a {type(other).__name__}; give numbers, text or lists")

    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except ValueError as error:
        raise ValueError(f"`{name}` holds a NaN or an infinity; give finite numbers") from error


def _is_list(value: object) -> bool:
    return np.iterable(value) and not isinstance(value, str | bytes)


def each_to_json(name: str, values: Any) -> list[str]:
    if isinstance(values, dict) or not _is_list(values):
        raise TypeError(f"`{name}` is {values!r}; give a list or an array of its values")
    return [to_json(name, value) for value in values]


def vector(name: str, value: ArrayLike) -> list[float]:
    try:
        parts = np.asarray(value)
    except ValueError:
        parts = np.empty(0)
    if parts.dtype.kind not in "iuf":
        raise TypeError(f"`{name}` is {value!r}; give three numbers")
    if parts.shape != (3,):
        raise ValueError(f"`{name}` has the shape {np.shape(parts)}; give three numbers")
    return [float(part) for part in parts.tolist()]


def real(name: str, value: object) -> float | None:
    if value is None or isinstance(value, numbers.Real):
        return None if value is None else float(value)
    raise TypeError(f"`{name}` is {value!r}; give a number")


def whole(name: str, value: object) -> int | None:
    number = real(name, value)
    if number is None or (number.is_integer() and abs(number) < 2**63):
        return None if number is None else int(number)
    raise ValueError(f"`{name}` is {value!r}; give a whole number of a sensible size")


def words(given: str | Iterable[str]) -> list[str]:
    """One word stands for a list of it."""
    return [str(word) for word in given] if _is_list(given) else [str(given)]


def named_columns(name: str, table: Any) -> list[tuple[str, Any]]:
    """Of a mapping, a data frame or a structured array."""
    if hasattr(table, "keys"):
        names = table.keys()
    else:
        names = getattr(table, "columns", getattr(getattr(table, "dtype", None), "names", None))
    if names is None:
        raise TypeError(f"`{name}` is a {type(table).__name__}; give a dict or a data frame")
    return [(str(key), table[key]) for key in names]


def floats(data: bytearray) -> Floats:
    return np.frombuffer(data, np.float64)


def texts(values: Iterable[str]) -> NDArray[np.object_]:
    return np.array(list(values), dtype=object)
