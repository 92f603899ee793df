"""The `storyday` command. Each subcommand asks the engine, and prints the answer."""

from agents.cli.app import main

__all__ = ["main"]
