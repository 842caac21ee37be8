"""Checks that two compiler commands make the same program from one source.

Compares every section that is loaded at run time, with its relocations.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

SHF_ALLOC = 0x2

#: Offset, type, symbol and addend.
Relocation = tuple[int, str, str, int]


class Section(NamedTuple):
    """What a loaded section contributes to the program."""

    name: str
    layout: tuple[int, ...]
    contents: list[int]
    relocations: list[Relocation]


def read_sections(path: Path) -> list[dict[str, Any]]:
    """Returns llvm-readobj's description of each section of an object file."""
    output = subprocess.check_output(
        ["llvm-readobj", "--elf-output-style=JSON", "--sections"]
        + ["--section-data", "--section-relocations", str(path)]
    )
    return [entry["Section"] for entry in json.loads(output)[0]["Sections"]]


def loaded_sections(path: Path) -> list[Section]:
    """Returns the loaded sections, free of indices that debug info shifts."""
    sections = read_sections(path)
    relocations: dict[int, list[Relocation]] = {
        section["Info"]: [
            (r["Offset"], r["Type"]["Name"], r["Symbol"]["Name"], r.get("Addend", 0))
            for r in (entry["Relocation"] for entry in section["Relocations"])
        ]
        for section in sections
        if section["Relocations"]
    }
    return [
        Section(
            section["Name"]["Name"],
            (section["Flags"]["Value"], section["Size"], section["AddressAlignment"]),
            section.get("SectionData", {}).get("Bytes", []),
            relocations.get(section["Index"], []),
        )
        for section in sections
        if section["Flags"]["Value"] & SHF_ALLOC
    ]


def build(compiler: str, arguments: list[str]) -> list[Section]:
    """Compiles to an object file and returns its loaded sections."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "code.o")
        command = [*shlex.split(compiler), *arguments, "-c", "-o", str(path)]
        if subprocess.call(command) != 0:
            sys.exit(f"error: {compiler} failed")
        return loaded_sections(path)


def differences(first: list[Section], second: list[Section]) -> list[str]:
    """Describes each way in which two lists of sections differ."""
    names = [[section.name for section in side] for side in (first, second)]
    if names[0] != names[1]:
        return [f"the sections differ: {names[0]} and {names[1]}"]
    return [
        f"{one.name} differs in its {field}"
        for one, other in zip(first, second)
        for field in Section._fields
        if getattr(one, field) != getattr(other, field)
    ]


def main() -> int:
    """Runs the command and returns its exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="a compiler command")
    parser.add_argument("second", help="the command to compare it with")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="flags and source")
    options = parser.parse_args()
    found = differences(
        build(options.first, options.arguments),
        build(options.second, options.arguments),
    )
    for difference in found:
        print(f"error: {difference}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
