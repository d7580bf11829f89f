"""A run that a program steps, reads and pushes."""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._convert import Floats, floats, to_json, vector
from ._scene import Scene, SceneLike


class _Body:
    def __init__(self, simulation: _native.Simulation, index: int) -> None:
        self._simulation = simulation
        self._index = index

    def _motion(self) -> list[list[float]]:
        raise NotImplementedError

    @property
    def position(self) -> Floats:
        """Of its centre, m."""
        return np.array(self._motion()[0])

    @property
    def velocity(self) -> Floats:
        """Of its centre, m/s."""
        return np.array(self._motion()[1])

    @property
    def spin(self) -> Floats:
        """Its angular velocity, rad/s."""
        return np.array(self._motion()[2])


class Ball(_Body):
    """One of a simulation's balls. Each array that is read is a copy of the present state."""

    def _motion(self) -> list[list[float]]:
        return self._simulation.ball(self._index)

    @property
    def nodes(self) -> Floats:
        """Where a soft ball's nodes are, as nodes x 3. A rigid ball has none."""
        return floats(self._simulation.nodes(self._index)).reshape(-1, 3)

    @property
    def contact_forces(self) -> dict[str, Floats]:
        """The force of each solid, net and ball that is pushing it, by name, N."""
        forces: dict[str, Floats] = {}
        for name, force in self._simulation.contact_forces(self._index):
            forces[name] = forces.get(name, np.zeros(3)) + force
        return forces

    def apply_impulse(self, impulse: ArrayLike, at: ArrayLike | None = None) -> None:
        """Gives it an `impulse`, N·s, through the point `at` or else through its centre."""
        point = None if at is None else vector("at", at)
        self._simulation.apply_impulse(self._index, vector("impulse", impulse), point)


class Solid(_Body):
    """One of the scene's `solids`. To be moved it needs a `velocity`, a `spin` or a `mass`."""

    def _motion(self) -> list[list[float]]:
        return self._simulation.solid(self._index)[1]

    @property
    def name(self) -> str:
        """What its events call it."""
        return self._simulation.solid(self._index)[0]

    @property
    def orientation_deg(self) -> Floats:
        """Its roll, pitch and yaw."""
        return np.array(self._simulation.solid(self._index)[2])

    def drive(self, velocity: ArrayLike, spin: ArrayLike = (0, 0, 0)) -> None:
        """Gives it a new velocity and spin. Steer it so, as what it hits then feels its speed."""
        self._simulation.drive_solid(
            self._index, vector("velocity", velocity), vector("spin", spin)
        )

    def place(self, position: ArrayLike, orientation_deg: ArrayLike | None = None) -> None:
        """Puts it somewhere else, without sweeping the way there."""
        turn = None if orientation_deg is None else vector("orientation_deg", orientation_deg)
        self._simulation.place_solid(self._index, vector("position", position), turn)


class Simulation:
    """A scene in the course of being run, from t = 0.

    A pickle holds the scene and the calls that were made. Loading it repeats them, which takes as
    long as they did, and gives the same bits on the same build and kind of processor.

    Attributes:
        balls: The launched one, then `others` and the crowd.
        solids: The scene's `solids`.
    """

    balls: tuple[Ball, ...]
    solids: tuple[Solid, ...]

    def __init__(self, scene: SceneLike) -> None:
        self._take(_native.Simulation(Scene(scene)._native, []))

    def _take(self, native: _native.Simulation) -> None:
        self._state = native
        balls, solids = native.counts()
        self.balls = tuple(Ball(native, index) for index in range(balls))
        self.solids = tuple(Solid(native, index) for index in range(solids))

    def advance(self, dt: float) -> None:
        """Goes on for exactly `dt` seconds, past the scene's `duration` too."""
        try:
            self._state.advance(dt)
        except TypeError:
            raise TypeError(f"`dt` is {dt!r}; give a number") from None

    def edit(self, key: str, value: Any) -> None:
        """Changes a live key from now on."""
        self._state.edit(str(key), to_json(key, value))

    @property
    def time(self) -> float:
        """Since the start, s."""
        return self._state.time()

    @property
    def knots(self) -> Floats:
        """Where the knots of all the nets are, as knots x 3."""
        return floats(self._state.knots()).reshape(-1, 3)

    @property
    def summary(self) -> dict[str, Any]:
        """What has happened so far, as `kicklab run --json` gives it."""
        summary: dict[str, Any] = json.loads(self._state.summary())
        return summary

    @property
    def scene(self) -> Scene:
        """A copy of its scene, with every impulse, move and edit so far among its `edits`."""
        return Scene._of(self._state.scene())

    def copy(self) -> "Simulation":
        """One that goes on from here by itself, bit for bit as this one would."""
        branch = type(self).__new__(type(self))
        branch._take(self._state.copy())
        return branch

    def __copy__(self) -> "Simulation":
        return self.copy()

    def __deepcopy__(self, _memo: object) -> "Simulation":
        return self.copy()

    def __getstate__(self) -> tuple[Scene, list[tuple[float, int, int | None]]]:
        return self.scene, self._state.history()

    def __setstate__(self, state: tuple[Scene, list[tuple[float, int, int | None]]]) -> None:
        scene, history = state
        self._take(_native.Simulation(scene._native, history))

    def __repr__(self) -> str:
        return f"<kicklab.Simulation at t = {self.time:g} s>"
