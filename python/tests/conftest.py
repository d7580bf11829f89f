import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def program():
    """The `kicklab` command that was installed with the package."""
    return str(Path(sysconfig.get_path("scripts")) / "kicklab")


@pytest.fixture
def command(program, tmp_path):
    """Runs that in an empty folder."""

    def run(line):
        words = [program, *line.split()]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def command_json(command):
    def run(line):
        done = command(line + " --json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
