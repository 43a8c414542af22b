"""The `plytree` command."""

import signal
import sys

from plytree import _core


def main() -> None:
    # Python's handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    succeeded = _core.command(["plytree", *sys.argv[1:]])
    sys.exit(0 if succeeded else 1)


if __name__ == "__main__":
    main()
