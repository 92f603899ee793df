"""The `storyday` command. Each subcommand asks the engine, and prints the answer."""

import os
import signal
import sys

__all__ = ["main"]

INTERRUPTED = 130  # the exit status after SIGINT, as shells have it


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 if all is well, 1 for a faulty world or a failed test, 2 for a wrong call.

    Without ``arguments`` it reads the command line, and takes the process for its own.
    """
    if arguments is not None:
        from agents.cli.app import call

        return call(arguments)
    # During start-up and shut-down there is nothing to clean up, and nobody to catch an exception.
    usual = signal.getsignal(signal.SIGINT)
    abrupt = _exit_at_once if usual is signal.default_int_handler else usual
    signal.signal(signal.SIGINT, abrupt)
    from agents.cli.app import call_as_program

    try:
        try:
            signal.signal(signal.SIGINT, usual)
            return call_as_program(sys.argv[1:])
        finally:
            signal.signal(signal.SIGINT, abrupt)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _exit_at_once(number: int, frame: object) -> None:
    os._exit(INTERRUPTED)
