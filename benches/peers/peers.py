"""The peers that are Python libraries. `peers.py NAME` prints one JSON report."""

import json
import sys
import time
from math import cos, exp, log, pi, radians, sin, sqrt
from pathlib import Path


def least_seconds(work, runs):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def flight():
    """The `flight` experiment to 25 m, with the laws of docs/models.md in plain floats."""
    from scipy.integrate import solve_ivp

    radius, mass, density = 0.11, 0.43, 101325 / (287.058 * 293.15)
    rate = 0.5 * density * pi * radius**2 / mass

    def slope(_, state):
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

    def at_25_m(_, state):
        return state[1] - 25

    at_25_m.terminal = True
    start = [0, 0, radius, 0, 28 * cos(radians(16)), 28 * sin(radians(16)), -9.55 * 2 * pi]

    def solve(method="LSODA", **tolerances):
        return solve_ivp(slope, (0, 3), start, method, events=at_25_m, **tolerances)

    tight = solve("DOP853", rtol=1e-12, atol=1e-12)
    miss = sqrt(sum((solve(rtol=1e-3).y[:3, -1] - tight.y[:3, -1]) ** 2))
    return {
        "seconds": least_seconds(lambda: solve(rtol=1e-3), 500),
        "answer": f"{miss * 1e3:.2f} mm off",
        "t": tight.t[-1],
        "position": tight.y[:3, -1].tolist(),
    }


def pool_break():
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
    }


print(json.dumps(globals()[sys.argv[1]]()))
