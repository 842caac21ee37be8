"""Reduces a program by whole statements while it keeps a fault."""

import re
from collections.abc import Callable, Iterator

#: The names that the generators give to variables and functions.
NAME = re.compile(r"\b[a-z]+_?\d+\b")


def find_statement_end(lines: list[str], start: int) -> int | None:
    """Returns the index after the statement, with any body, that begins at `start`."""
    depth = 0
    for index in range(start, len(lines)):
        if depth == 0 and lines[index].lstrip().startswith("}"):
            return None
        depth += lines[index].count("{") - lines[index].count("}")
        line = lines[index].rstrip(" \\\n")
        if depth == 0 and line.endswith((";", "}", ":", "} while (0)")):
            return index + 1
    return None


def declares_used_name(lines: list[str], start: int, end: int) -> bool:
    """Returns whether later lines use a name that first appears in the range."""
    parts = lines[:start], lines[start:end], lines[end:]
    before, inside, after = (set(NAME.findall("".join(part))) for part in parts)
    return bool((inside - before) & after)


def find_ranges(lines: list[str], statement_count: int) -> Iterator[tuple[int, int]]:
    """Yields the line ranges of `statement_count` adjacent statements, last first."""
    limit = len(lines)
    for start in reversed(range(len(lines))):
        end: int | None = start
        for _ in range(statement_count):
            end = None if end is None else find_statement_end(lines, end)
        if end is not None and (statement_count == 1 or end <= limit):
            limit = start
            yield start, end


def reduce_program(text: str, has_fault: Callable[[str], bool]) -> str:
    """Returns `text` without the statements and braces that the fault does not need."""
    lines = text.splitlines(keepends=True)

    def try_removal(indices: list[int]) -> None:
        # A removed line stays as an empty string, so that the ranges remain valid.
        candidate = ["" if n in indices else line for n, line in enumerate(lines)]
        if candidate != lines and has_fault("".join(candidate)):
            lines[:] = candidate

    for statement_count in (6, 3, 1, 1):
        lines[:] = [line for line in lines if line.strip()]
        for start, end in list(find_ranges(lines, statement_count)):
            if not declares_used_name(lines, start, end):
                try_removal(list(range(start, end)))
            is_nested_block = end - start > 2 and lines[start].startswith(" ")
            if statement_count == 1 and is_nested_block:
                try_removal([start, end - 1])
    return "".join(lines)
