"""Runs the compiler and the other build tools."""

import subprocess

TIMEOUT_SECONDS = 120


class ToolError(Exception):
    """A command failed or timed out."""


def run_tool(command: list[str]) -> None:
    try:
        process = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        message = f"{command[0]} timed out after {TIMEOUT_SECONDS} seconds"
        raise ToolError(message) from None
    if process.returncode:
        raise ToolError(f"{command[0]} failed: {process.stderr[-400:]}")
