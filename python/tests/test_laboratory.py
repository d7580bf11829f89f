"""Each test of a ball gives what its command does."""

import kicklab


def test_standard_gives_its_commands_json_and_raises_nothing_on_a_fail(command_json):
    assert kicklab.standard("tennis") == command_json("standard tennis")
    tests = kicklab.standard(kicklab.Scene("tennis", {"ball.mass": 0.06}))["tests"]
    assert [test["name"] for test in tests if not test["passed"]] == ["mass"]
