import faulthandler
import json
import subprocess
import sys
from pathlib import Path

import pytest

from plytree._strategy import REGISTERED


@pytest.fixture(autouse=True)
def watchdog():
    """Ends the run with every thread's stack if a test deadlocks, even with the GIL held."""
    faulthandler.dump_traceback_later(300, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture(autouse=True)
def forget_new_strategies():
    before = dict(REGISTERED)
    yield
    REGISTERED.clear()
    REGISTERED.update(before)


@pytest.fixture(scope="session")
def program():
    """The command that the package installs."""
    return str(Path(sys.executable).with_name("plytree"))


@pytest.fixture
def command(program):
    """Runs the command, and gives each line of its JSON."""

    def run(line):
        finished = subprocess.run([program, *line.split(), "--json"], capture_output=True, text=True, check=False)
        return [json.loads(row) for row in finished.stdout.splitlines()]

    return run
