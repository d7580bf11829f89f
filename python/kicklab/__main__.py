"""The `kicklab` command, app included."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line on `sys.argv`, and exits with its status."""
    # The program handles Ctrl-C itself, and does so only where nothing else has claimed it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command_line(["kicklab", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
