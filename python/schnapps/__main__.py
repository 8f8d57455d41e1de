"""The `schnapps` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on `sys.argv`, and returns its exit code."""
    # Python's handler would wait for the command to end, and then print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["schnapps", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
