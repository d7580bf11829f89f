"""Each test of a ball gives what its command does."""

import numpy as np
import pytest

import kicklab


def test_standard_gives_its_commands_json_and_raises_nothing_on_a_fail(command_json):
    assert kicklab.standard("tennis") == command_json("standard tennis")
    tests = kicklab.standard(kicklab.Scene("tennis", {"ball.mass": 0.06}))["tests"]
    assert [test["name"] for test in tests if not test["passed"]] == ["mass"]


def test_squeeze_gives_its_commands_json_as_arrays(command_json):
    curve = kicklab.squeeze("drop-test", 0.01)
    expected = command_json("squeeze drop-test --to 0.01")
    assert {name: list(column) for name, column in curve.items()} == expected
    with pytest.raises(ValueError, match="out of range"):
        kicklab.squeeze("drop-test", to=30)


def test_the_lowest_modes_are_the_commands_and_make_the_ball_oval(command_json):
    found = kicklab.modes("drop-test", count=5)
    assert list(found["frequencies"]) == command_json("modes drop-test --count 5")["frequencies"]
    # An oval's change of radius is a quadratic form in the direction.
    directions = found["nodes"] / np.linalg.norm(found["nodes"], axis=1, keepdims=True)
    outward = np.einsum("mni,ni->nm", found["shapes"], directions)
    products = np.einsum("ni,nj->nij", directions, directions).reshape(-1, 9)
    np.testing.assert_allclose(products @ np.linalg.pinv(products) @ outward, outward, atol=0.05)
