"""Compares what the debugger has read with the value of an expectation."""

import re

from debugharness.interface import CommandError
from debugharness.values import Scalar

from .stops import Reading

UNAVAILABLE = "unavailable"


def format_reading(reading: Reading) -> str:
    """Returns `reading` in the syntax of an expectation's value."""
    if isinstance(reading, CommandError):
        return f"an error ({reading})"
    tokens = [UNAVAILABLE if scalar is None else str(scalar) for scalar in reading]
    return tokens[0] if len(tokens) == 1 else "{" + ", ".join(tokens) + "}"


def _match_scalar(scalar: Scalar, token: str) -> bool:
    try:
        if isinstance(scalar, int):
            return scalar == int(token, 0)
        if isinstance(scalar, float):
            # Unlike ==, this tells the zeros apart and lets NaN match.
            return repr(scalar) == repr(float(token))
    except ValueError:
        return False
    return token == (UNAVAILABLE if scalar is None else scalar)


def match_value(reading: list[Scalar], value: str, allows_unavailable: bool) -> bool:
    """Returns whether `reading` equals `value`, the text of an expectation."""
    if all(scalar is None for scalar in reading):
        return allows_unavailable or value == UNAVAILABLE
    tokens = re.findall(r'"[^"]*"|[^\s{},]+', value) if value[0] == "{" else [value]
    return len(tokens) == len(reading) and all(
        _match_scalar(scalar, token) or (scalar is None and allows_unavailable)
        for scalar, token in zip(reading, tokens)
    )
