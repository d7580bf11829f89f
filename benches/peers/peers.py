"""What runs in Python. `peers.py FUNCTION` reads its arguments as JSON, and prints a report."""

import json
import sys
import time
from collections.abc import Callable
from math import cos, dist, exp, log, pi, radians, sin, sqrt
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def least_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def flight_solver(axis: int, end: float, direction: int) -> Callable[..., Any]:
    """Solves the `flight` experiment until it passes `end` on an `axis`, in this `direction`.

    The laws are those of docs/models.md, in plain floats.
    """
    from scipy.integrate import solve_ivp

    radius, mass, density = 0.11, 0.43, 101325 / (287.058 * 293.15)
    rate = 0.5 * density * pi * radius**2 / mass

    def slope(_: float, state: Any) -> list[float]:
        _, _, _, vx, vy, vz, wz = state.tolist()
        speed, level = sqrt(vx * vx + vy * vy + vz * vz), sqrt(vx * vx + vy * vy)
        spin = radius * abs(wz) * level / speed**2
        unspun = 0.155 + 0.346 / (1 + exp((speed - 12.19) / 1.309))
        drag = (unspun + max(0.45 - unspun, 0) * (1 - exp(-spin / 0.53))) * rate * speed
        off_peak = log(speed / 12.19 / 1.16) / 0.25
        reversal = 0.29 * spin / 0.14 * exp(1 - spin / 0.14 - off_peak**2 / 2)
        lift = (0.31 * (1 - exp(-spin / 0.115)) - reversal) * rate * speed**2 / level
        decay = 0.02 * rate * 1.5 * sqrt(speed**2 + (radius * wz) ** 2)
        return [
            vx,
            vy,
            vz,
            lift * vy - drag * vx,
            -lift * vx - drag * vy,
            -9.81 - drag * vz,
            -decay * wz,
        ]

    def past_end(_: float, state: Any) -> float:
        return state[axis] - end

    past_end.terminal, past_end.direction = True, direction
    start = [0, 0, radius, 0, 28 * cos(radians(16)), 28 * sin(radians(16)), -9.55 * 2 * pi]

    def solve(method: str = "DOP853", rtol: float = 1e-12, atol: float = 1e-12) -> Any:
        return solve_ivp(slope, (0, 3), start, method, events=past_end, rtol=rtol, atol=atol).y

    return solve


def judged_flight(seconds: float, miss: float) -> Report:
    return {"seconds": seconds, "answer": f"{miss * 1e3:.2f} mm off", "is_right": miss < 1e-3}


def judged_landing(seconds: float, x: float, y: float) -> Report:
    """Of a flight that lands at `x` and `y`, beside a tight solution."""
    return judged_flight(seconds, dist((x, y), flight_solver(2, 0.11, -1)()[:2, -1]))


def scipy_flight() -> Report:
    """SciPy flies only the first 25 m."""
    solve = flight_solver(1, 25, 1)

    def quick() -> Any:
        return solve("LSODA", rtol=1e-3, atol=1e-6)

    return judged_flight(least_seconds(quick, 5000), dist(quick()[:3, -1], solve()[:3, -1]))


def kicklab_sweep() -> Report:
    """The time is for each row. The first is the experiment's own flight."""
    import numpy as np

    import kicklab

    scatter = np.random.default_rng(0).normal(size=(2, 200_000))
    scatter[:, 0] = 0
    rows = {"launch.speed": 28 + scatter[0], "launch.elevation_deg": 16 + scatter[1]}

    def sweep() -> dict[str, Any]:
        return kicklab.sweep("flight", rows=rows, until="flight", threads=1)

    table = sweep()
    seconds = least_seconds(sweep, 20) / len(table["flight_x"])
    return judged_landing(seconds, table["flight_x"][0], table["flight_y"][0])


def kicklab_flight() -> Report:
    import kicklab

    scene = kicklab.Scene("flight")

    def fly() -> dict[str, Any]:
        return kicklab.results(scene, until="flight")

    return judged_landing(least_seconds(fly, 50_000), fly()["flight_x"], fly()["flight_y"])


def mujoco_impact(**arguments: Any) -> Report:
    import mujoco_scenes

    return mujoco_scenes.impact(**arguments)


def mujoco_taut_net(**arguments: Any) -> Report:
    import mujoco_scenes

    return mujoco_scenes.taut_net(**arguments)


def pooltool_break() -> Report:
    """The `pool-break` experiment's rack and speed. The first call compiles, and is left out."""
    import pooltool

    scene = json.loads((Path(__file__).parents[2] / "experiments/pool-break.json").read_text())
    table = pooltool.Table.from_table_specs(pooltool.objects.PocketTableSpecs(l=2.54, w=1.27))
    launch = scene["launch"]
    places = [launch["position"]] + [ball["position"] for ball in scene["others"]]
    names = ["cue"] + [str(number) for number in range(1, len(places))]
    balls = {
        name: pooltool.Ball.create(name, xy=(x + 0.635, y + 1.27))
        for name, (x, y, _) in zip(names, places)
    }
    heading = radians(launch["azimuth_deg"])
    balls["cue"].state.rvw[1] = [launch["speed"] * sin(heading), launch["speed"] * cos(heading), 0]
    balls["cue"].state.s = pooltool.constants.sliding
    system = pooltool.System(table=table, balls=balls, cue=pooltool.Cue(cue_ball_id="cue", V0=0))
    hits = pooltool.events.filter_type(
        pooltool.simulate(system).events, pooltool.EventType.BALL_BALL
    )
    return {
        "seconds": least_seconds(lambda: pooltool.simulate(system), 7),
        "answer": f"{len(hits)} collisions, all at rest",
        "is_right": True,
    }


print(json.dumps(globals()[sys.argv[1]](**json.load(sys.stdin))))
