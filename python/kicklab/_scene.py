"""What is simulated."""

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any, TypeAlias

from . import _native as native_module
from ._convert import Path, named_columns, to_json

SceneLike: TypeAlias = "Scene | Path | Mapping[str, Any]"


class Scene:
    """A value for every key that `kicklab params` lists.

    `source` is a built-in experiment's name, a file's path, a dict in the form of such a file, or
    another scene, which is copied. `keys` are then set in order, as by `--set`.
    """

    # A native scene never changes, so copies share it.
    _native: native_module.Scene

    def __init__(self, source: SceneLike, keys: Mapping[str, Any] | None = None) -> None:
        if isinstance(source, Scene):
            self._native = source._native
        elif isinstance(source, Mapping):
            members = (
                f"{json.dumps(str(key))}:{to_json(key, value)}" for key, value in source.items()
            )
            self._take(native_module.Scene.parse("{" + ",".join(members) + "}"), 0)
        elif isinstance(source, str | os.PathLike):
            self._take(native_module.Scene.open(source), 0)
        else:
            raise TypeError(f"the scene is a {type(source).__name__}; give a name, path or dict")
        if keys is not None:
            self.update(keys)

    @classmethod
    def _of(cls, native: native_module.Scene) -> "Scene":
        scene = cls.__new__(cls)
        scene._native = native
        return scene

    def _take(self, native: native_module.Scene, known_notices: int) -> None:
        self._native = native
        for notice in native.notices()[known_notices:]:
            warnings.warn(notice, stacklevel=3)

    def update(self, keys: Mapping[str, Any]) -> None:
        """Sets several keys in order. If one is refused, none is set."""
        texts = [f"{key}={to_json(key, value)}" for key, value in named_columns("keys", keys)]
        self._take(self._native.assigned(texts), len(self._native.notices()))

    def __getitem__(self, key: str) -> Any:
        """The value of a key, a vector's part, a list's item or a group of keys."""
        return json.loads(self._native.get(str(key)))

    def __setitem__(self, key: str, value: Any) -> None:
        self.update({key: value})

    # Python would otherwise iterate by asking for the keys 0, 1, 2.
    __iter__ = None

    def copy(self) -> "Scene":
        """A scene that can be changed by itself."""
        return Scene(self)

    def to_dict(self) -> dict[str, Any]:
        """Every key with its value, and the edits."""
        whole: dict[str, Any] = json.loads(self._native.to_json())
        return whole

    def save(self, path: Path) -> None:
        """Writes it as a `.json` file, which the app and the command line open."""
        self._native.save(path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self._native.to_json() == other._native.to_json()

    def __copy__(self) -> "Scene":
        return self.copy()

    def __getstate__(self) -> str:
        return self._native.to_json()

    def __setstate__(self, text: str) -> None:
        self._native = native_module.Scene.parse(text)

    def __repr__(self) -> str:
        ball = f"{self['ball.model']} {self['ball.preset']}"
        return f"<kicklab.Scene: {ball}, venue {self['venue']}, {self['duration']:g} s>"
