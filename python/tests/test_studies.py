"""Each study gives what its command does."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import kicklab

VACUUM = {"air.enabled": False, "duration": 10, "launch.clearance": 0}


def test_rows_of_arrays_give_the_ranges_of_parabolas():
    speeds, angles = np.linspace(5, 30, 1000), np.linspace(70, 10, 1000)
    rows = {"launch.speed": speeds, "launch.elevation_deg": angles}
    table = kicklab.sweep(kicklab.Scene("flight", VACUUM), rows=rows, until="flight", threads=1)
    ranges = np.hypot(table["flight_x"], table["flight_y"])
    np.testing.assert_allclose(ranges, speeds**2 * np.sin(np.radians(2 * angles)) / 9.81, atol=2e-3)
    np.testing.assert_array_equal(table["launch.speed"], speeds)


def test_a_column_outlives_its_table_and_can_be_changed():
    speeds = kicklab.sweep("flight", {"launch.speed": [10, 20, 30]})["launch.speed"][1:]
    kicklab.sweep("flight", {"launch.speed": [1, 2, 3]})
    speeds += 1
    assert list(speeds) == [21, 31] == list(pickle.loads(pickle.dumps(speeds)))


def test_rows_from_a_dict_a_frame_or_a_file_give_the_commands_table(command_json, tmp_path):
    rows = {"ball.preset": ["tennis", "football", "tennis"], "launch.speed": [10, 20, 30]}
    pd.DataFrame(rows).to_csv(tmp_path / "rows.csv")
    command_json("sweep flight --rows rows.csv --vary gravity=5,9 --out table.csv")
    expected = pl.read_csv(tmp_path / "table.csv")
    for given in (rows, pd.DataFrame(rows), pl.DataFrame(rows), tmp_path / "rows.csv"):
        table = kicklab.sweep("flight", {"gravity": [5, 9]}, rows=given)
        assert list(table) == expected.columns == pl.DataFrame(table).columns
        assert pl.DataFrame(table)["ball.preset"].to_list() == list(expected["ball.preset"])
        assert list(table["launch.speed"]) == [10, 10, 20, 20, 30, 30]
        np.testing.assert_array_equal(pd.DataFrame(table)["end_y"], expected["end_y"])


@pytest.mark.parametrize("name", ["flight", "tennis"])
def test_the_results_of_one_run_are_a_sweeps_row(name):
    results, table = kicklab.results(name, until="flight"), kicklab.sweep(name, until="flight")
    assert [*results, "error"] == list(table)
    row = {key: table[key][0] for key in results}
    assert results == pytest.approx(row, abs=1e-3, nan_ok=True)


def test_results_are_smooth_enough_for_an_optimisers_differences():
    def slope(change):
        scenes = [kicklab.Scene("flight", {"launch.speed": 28 + step}) for step in (0, change)]
        near, far = (kicklab.results(scene, until="flight")["flight_y"] for scene in scenes)
        return (far - near) / change

    assert slope(1e-8) == pytest.approx(slope(1e-2), rel=1e-2)


def test_a_vector_key_takes_rows_of_three():
    winds = np.array([[3, 0, 0], [-3, 0, 0]])
    table = kicklab.sweep("flight", rows={"air.wind": winds}, until="flight")
    assert table["flight_x"][0] > table["flight_x"][1] + 0.5


def test_a_refused_row_has_its_reason_and_a_warning():
    with pytest.warns(UserWarning, match="too soft"):
        table = kicklab.sweep("impact", {"ball.skin.stiffness": [1000, 150_000]})
    assert [bool(error) for error in table["error"]] == [True, False]
    assert list(np.isnan(table["restitution"])) == [True, False]


def test_scatter_has_its_standard_deviation():
    table = kicklab.sweep("flight", scatter={"launch.speed": 2}, samples=2000, until="flight")
    assert table["launch.speed"].std() == pytest.approx(2, rel=0.1)


def test_compare_aim_and_chance_give_their_commands_json(command_json):
    compared = kicklab.compare("tennis", {"ground.surface": ["clay", "grass"]})
    runs = command_json("compare tennis --vary ground.surface=clay,grass")["runs"]
    assert compared["runs"] == runs
    assert list(compared["table"]["end_y"]) == [run["end"]["position"][1] for run in runs]

    aimed = kicklab.aim("flight", [2, 20, 1.5], free={"launch.speed": (20, 30)})
    assert aimed["reached"]
    assert aimed == command_json("aim flight --target 2,20,1.5 --free launch.speed=20:30")

    chances = kicklab.chance("free-kick", samples=2)
    assert chances["spots"] == command_json("chance free-kick --samples 2")["spots"]
    assert pl.DataFrame(chances["table"]).shape == (75, 3)


def test_a_fit_to_arrays_finds_the_moons_gravity():
    t = np.linspace(0, 1, 30)
    track = pd.DataFrame({"t": t, "y": 200 - 100 * 1.62 * t**2 / 2})
    scene = kicklab.Scene("drop-test", {"air.enabled": False, "ball.model": "rigid"})
    with pytest.warns(UserWarning, match="gravity"):
        fitted = kicklab.fit(scene, track, free="gravity", unit="cm")
    assert fitted["parameters"]["gravity"]["value"] == pytest.approx(1.62, abs=1e-3)
    assert fitted["scene"]["gravity"] == pytest.approx(1.62, abs=1e-3)
    np.testing.assert_allclose(
        fitted["residuals"]["model"], fitted["residuals"]["measured"], atol=1e-4
    )


def test_a_result_is_nan_in_the_rows_that_lack_it_wherever_they_are():
    # Only the last rows are aimed upward, and so have an apex.
    elevations = np.repeat([-10.0, 10.0], [900, 100])
    scene = kicklab.Scene("flight", {"launch.clearance": 1})
    rows = {"launch.elevation_deg": elevations}
    table = kicklab.sweep(scene, rows=rows, until="flight", threads=1)
    assert np.array_equal(np.isnan(table["apex_z"]), elevations < 0)
    assert np.isnan(table["net_depth"]).sum() == 1000
    table["net_depth"][:] = 0
    assert np.isnan(table["peak_strain"]).all()
