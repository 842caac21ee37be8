"""What the comparison finds in a program."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .build import Configuration

HIT_OUTCOMES = ["exact", "adjacent", "displaced", "false", "undecided"]
LINE_VALUE_OUTCOMES = ["right", "adjacent", "missing", "wrong", "error"]


class Category(NamedTuple):
    """The properties by which compared values are counted."""

    mode: str
    level: str
    view: str
    access: str
    #: One of `right`, `missing`, `wrong` and `error`.
    outcome: str


class LineCategory(NamedTuple):
    """The properties by which the view `line` counts hits and values."""

    mode: str
    level: str
    #: `hit` or `value`.
    unit: str
    #: One of HIT_OUTCOMES or LINE_VALUE_OUTCOMES.
    outcome: str


@dataclass(frozen=True)
class Fault:
    """A wrong value or breakpoint hit, an error, a crash or different code."""

    kind: str
    configuration: Configuration
    detail: str
    #: The function and variable, or the statement, which reduction does not change.
    subject: str = ""

    def is_duplicate(self, other: "Fault") -> bool:
        """Returns whether the two faults differ only in `detail`."""
        return replace(self, detail=other.detail) == other


@dataclass
class Result:
    """The counts and faults of one program in all of its configurations."""

    kind: str = "file"
    features: list[str] = field(default_factory=list)
    counts: Counter[Category] = field(default_factory=Counter)
    line_counts: Counter[LineCategory] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)
