"""MuJoCo's scenes, on kicklab's own meshes. Only `mj_step` is timed."""

import time
from typing import Any

import mujoco
import numpy as np
from numpy.typing import ArrayLike

RADIUS, MASS = 0.11, 0.43
ATMOSPHERE, ADIABATIC_INDEX = 101_325, 1.4

# It would warn that the net's capsules have no springs of their own, and write a log file.
mujoco.set_mju_user_warning(lambda _: None)


def listed(numbers: ArrayLike) -> str:
    return " ".join(map(str, np.ravel(numbers)))


def timed_step(model: mujoco.MjModel, data: mujoco.MjData) -> float:
    start = time.process_time()
    mujoco.mj_step(model, data)
    seconds = time.process_time() - start
    if data.warning.number.any():
        raise RuntimeError(f"MuJoCo gave up at {data.time} s")
    return seconds


def impact(
    points: ArrayLike, triangles: ArrayLike, integrator: str, step: float
) -> dict[str, float]:
    """A football at 1 bar meets a plate at 14 m/s, for 12 ms. `points` are on the unit sphere.

    MuJoCo's shell has a dashpot where kicklab's has a relaxing stiffness. This stiffness and
    damping fit the same measurements. It has no gas, so that is an applied force.
    """
    stiffness, thickness, poisson, damping = 150e3, 0.003, 1 / 3, 0.22e-3
    pressure, speed, duration = 1e5, 14, 0.012
    unpumped = RADIUS / (1 + pressure * RADIUS * (1 - poisson) / (2 * stiffness))
    directions, corners = np.asarray(points), np.asarray(triangles)
    # Newton's method, the default, or a tighter tolerance takes longer for the same restitution.
    model = mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <size memory="500M"/>
          <option timestep="{step}" integrator="{integrator}" solver="CG" tolerance="1e-4"
                  gravity="0 0 0"/>
          <worldbody>
            <geom type="plane" size="1 1 1"/>
            <flexcomp name="ball" type="direct" dim="2" radius="1e-4" mass="{MASS}"
                      pos="0 0 {RADIUS + 0.002}" point="{listed(directions * unpumped)}"
                      element="{listed(corners)}">
              <contact selfcollide="none" priority="1" friction="0.6" solref="{2 * step} 1"/>
              <elasticity young="{stiffness / thickness}" poisson="{poisson}"
                          thickness="{thickness}" damping="{damping}" elastic2d="both"/>
            </flexcomp>
          </worldbody>
        </mujoco>""")
    data = mujoco.MjData(model)
    data.qpos[:] = (directions * (RADIUS - unpumped)).ravel()
    data.qvel[2::3] = -speed
    seconds, first_volume = 0.0, None
    for _ in range(round(duration / step)):
        a, b, c = (directions * unpumped + data.qpos.reshape(-1, 3))[corners.T]
        # A third of each triangle's area, along its normal.
        shares = np.cross(b - a, c - a) / 6
        volume = np.sum(a * shares)
        first_volume = first_volume or volume
        gauge = (pressure + ATMOSPHERE) * (first_volume / volume) ** ADIABATIC_INDEX - ATMOSPHERE
        data.qfrc_applied[:] = 0
        np.add.at(data.qfrc_applied.reshape(-1, 3), corners, gauge * shares[:, None])
        seconds += timed_step(model, data)
    return {"seconds": seconds, "answer": data.qvel[2::3].mean() / speed}


def taut_net(points: ArrayLike, edges: ArrayLike, tied: list[bool]) -> dict[str, Any]:
    """The reference answer of `taut-net`, in fine explicit steps until the ball is back.

    Each strand is a tendon, which only pulls, and a capsule, which the ball meets.
    """
    # A step of 20 µs changes the depth by 0.4 mm, and the strain by 0.03 of a percent.
    step = 5e-5
    knot_mass, stiffness, start, speed, duration = 1e-3, 1e4, [0, 1, 1.28], 30, 2
    homes = np.asarray(points)
    ends = np.array([pair for pair in np.asarray(edges) if not all(tied[end] for end in pair)])

    def lengths(places: np.ndarray) -> np.ndarray:
        return np.linalg.norm(places[ends[:, 0]] - places[ends[:, 1]], axis=1)

    rest = lengths(homes)
    joints = "".join(f'<joint type="slide" axis="{listed(axis)}"/>' for axis in np.eye(3))
    knots = "".join(
        f"""<body name="{index}" pos="{listed(home)}">{"" if tied[index] else joints}
          <inertial pos="0 0 0" mass="{knot_mass}" diaginertia="1e-9 1e-9 1e-9"/>
          <site name="{index}"/></body>"""
        for index, home in enumerate(homes)
    )
    strands = "".join(
        f"""<spatial stiffness="{stiffness / length}" springlength="0 {length}">
          <site site="{first}"/><site site="{second}"/></spatial>"""
        for (first, second), length in zip(ends, rest, strict=True)
    )
    model = mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <size memory="500M"/>
          <option timestep="{step}" solver="CG" cone="elliptic"/>
          <worldbody>
            <body name="ball" pos="{listed(start)}">
              <freejoint/>
              <geom size="{RADIUS}"/>
              <inertial pos="0 0 0" mass="{MASS}"
                        diaginertia="{listed([2 / 3 * MASS * RADIUS**2] * 3)}"/>
            </body>
            {knots}
          </worldbody>
          <tendon>{strands}</tendon>
          <deformable>
            <flex dim="1" radius="0.00175" body="{listed(range(len(homes)))}"
                  element="{listed(ends)}">
              <contact selfcollide="none" priority="1" friction="0.5" solref="{2 * step} 1"/>
            </flex>
          </deformable>
        </mujoco>""")
    data = mujoco.MjData(model)
    data.qvel[1] = speed
    seconds = depth = strain = 0.0
    while data.qpos[1] >= start[1] and data.time < duration:
        seconds += timed_step(model, data)
        depth = max(depth, data.qpos[1])
        strain = max(strain, np.max(lengths(data.site_xpos) / rest) - 1)
    return {
        # The rest of the run is taken to cost as much for each second.
        "seconds": seconds * duration / data.time,
        "answer": {"depth": depth, "strain": strain, "returned": -data.qvel[1]},
    }
