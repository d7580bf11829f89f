"""Scenes, runs and pictures."""

import copy
import os
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import kicklab


def test_a_free_kick_has_the_command_lines_bits(command_json, tmp_path):
    run = kicklab.run("free-kick")
    assert run.summary == command_json("run free-kick --out kick.csv")
    exported = pl.read_csv(tmp_path / "kick.csv")
    assert pl.DataFrame(run.frames).equals(exported)
    assert pd.DataFrame(run.frames).shape == exported.shape


def test_a_ball_falls_by_half_g_t_squared_with_its_nodes_round_it():
    other = {"position": [1, 0, 2], "ball": {"preset": "tennis", "model": "shell"}}
    keys = {"air.enabled": False, "duration": 0.5, "others": [other]}
    run = kicklab.run(kicklab.Scene("drop-test", keys), fps=240, nodes=True)
    t, z = run.frames["t"], run.frames["z"]
    np.testing.assert_allclose(z[0] - z, 9.81 * t**2 / 2, atol=1e-4)
    assert run.nodes.shape == (121, 1442, 3) and run.knots.shape == (121, 0, 3)
    np.testing.assert_allclose(run.nodes.mean(axis=1)[:, 2], z, atol=1e-4)
    np.testing.assert_allclose(run.other_nodes[1].mean(axis=1)[:, 0], 1, atol=1e-4)


def test_a_scene_is_the_same_from_a_file_a_dict_a_pickle_or_a_copy(tmp_path):
    scene = kicklab.Scene("rebound-board", {"launch.position": np.array([0, -2, 0.5])})
    scene["solids.0.friction"] = np.float32(0.25)
    scene.save(tmp_path / "mine.json")
    assert scene["launch.position.y"] == -2 and scene["solids.0"]["friction"] == 0.25
    assert scene["ball"]["mass"] == 0.43
    assert kicklab.Scene(tmp_path / "mine.json") == kicklab.Scene(scene.to_dict()) == scene
    for twin in (pickle.loads(pickle.dumps(scene)), copy.copy(scene), copy.deepcopy(scene)):
        assert twin == scene
        twin["gravity"] = 1
        assert scene["gravity"] == 9.81


def test_a_refused_update_sets_none_of_its_keys():
    scene = kicklab.Scene("flight")
    with pytest.raises(ValueError, match=r"ball\.mass"):
        scene.update({"gravity": 1, "ball.mass": -1})
    assert scene == kicklab.Scene("flight")


def test_a_key_that_never_has_an_effect_is_refused_when_the_scene_is_run():
    scene = kicklab.Scene("flight", {"aero.drag": 0.3})
    with pytest.raises(ValueError, match=r"`aero\.drag` has no effect"):
        kicklab.run(scene)
    assert len(kicklab.compare(scene, {"aero.law": ["measured", "constant"]})["runs"]) == 2
    scene["aero.law"] = "constant"
    scene["aero.law"] = "measured"
    assert kicklab.run(scene).summary == kicklab.run("flight").summary


def test_a_run_exports_files(tmp_path):
    run = kicklab.run("flight", out=tmp_path / "flight.parquet")
    np.testing.assert_array_equal(
        pl.read_parquet(tmp_path / "flight.parquet")["y"], run.frames["y"]
    )


def test_a_picture_has_green_grass_below_and_a_notebook_gets_a_png():
    try:
        picture = kicklab.render("free-kick", time=0.1, width=160, height=90)
    except RuntimeError as error:
        if "CI" in os.environ:
            raise
        pytest.skip(str(error))
    assert picture.shape == (90, 160, 3) and picture.dtype == np.uint8
    assert picture[-10:].mean(axis=(0, 1)).argmax() == 1
    assert kicklab.run("flight")._repr_png_().startswith(b"\x89PNG")
