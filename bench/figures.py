#!/usr/bin/env python3
"""Remakes the figures in docs/, and prints them as Markdown."""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from programs import DEVELOPMENT_PROGRAMS, PROGRAMS, Program, fetch, run

HERE = Path(__file__).resolve().parent
Json = dict[str, Any]


@dataclass(frozen=True)
class Build:
    """A way to compile. `{salvor}` and `{gcc}` in its command come from options."""

    name: str
    compiler: str
    flags: str = "-O2"
    #: The compiler whose unoptimized build has the true values.
    reference: str = "clang-22"

    def at_level(self, level: str) -> "Build":
        if f"-{level}" in self.flags.split():
            return self
        return Build(f"{self.name}-{level}", self.compiler, f"{self.flags} -{level}")


STOCK = Build("clang", "clang-22")

#: The columns of every table. Those that run Salvor are also measured for costs.
BUILDS = [
    STOCK,
    Build("GCC", "{gcc}", reference="{gcc}"),
    Build("Salvor", "{salvor} cc"),
]

#: The passes, and the folders of LLVM's tests that they have to survive.
OUTSIDE_INPUTS = {
    ("salvor-simplify", "salvor-merge-common"): (
        "ADCE AggressiveInstCombine BDCE DCE EarlyCSE GVNHoist GVNSink InstCombine "
        "MergedLoadStoreMotion SimplifyCFG"
    ),
    ("salvor-thread-jumps", "salvor-outline-cold"): (
        "CodeExtractor HotColdSplit JumpThreading"
    ),
}


class Executable:
    """One build of one program, which is kept until its inputs change."""

    def __init__(self, options: argparse.Namespace, program: Program, build: Build):
        self.program, self.build = program, build
        self.plugin = options.build / "lib/libsalvor.so"
        tools = {"salvor": options.build / "bin/salvor", "gcc": options.gcc}
        words = shlex.split(f"{build.compiler} {build.flags} -g -w")
        self.command = [word.format(**tools) for word in words]
        self.folder: Path = options.build / "bench" / program.name / build.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.path = self.folder / program.name

    def stamp(self) -> str:
        inputs = self.program.sources()
        inputs += [self.plugin] if "{salvor}" in self.build.compiler else []
        words = [*self.command, *self.program.flags, run([*self.command, "--version"])]
        parts = [shlex.join(words).encode(), *(path.read_bytes() for path in inputs)]
        return hashlib.sha256(b"\0".join(parts)).hexdigest()

    def compile(self, source: Path) -> tuple[float, int]:
        """Returns the CPU time and the peak memory that the compiler took."""
        output = str(self.folder / f"{source.stem}.o")
        command = [*self.command, *self.program.flags, "-c", str(source), "-o", output]
        child = subprocess.Popen(command, cwd=self.program.tree)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise RuntimeError(f"failed: {shlex.join(command)}")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss

    def link(self) -> None:
        objects = [self.folder / f"{path.stem}.o" for path in self.program.sources()]
        libraries = ["-lstdc++"] if "++" in self.program.compiler else []
        run([*self.command, *objects, *libraries, "-lm", "-o", self.path])
        (self.folder / "stamp").write_text(self.stamp())

    def make(self) -> Path:
        stamp = self.folder / "stamp"
        if not stamp.exists() or stamp.read_text() != self.stamp():
            print(f"building {self.program.name}: {self.build.name}", file=sys.stderr)
            for source in self.program.sources():
                self.compile(source)
            self.link()
        return self.path

    def loaded_bytes(self) -> bytes:
        image = self.folder / "image"
        flags = ["--output-target=binary", "--remove-section=.note.gnu.build-id"]
        run(["objcopy", *flags, self.make(), image])
        return image.read_bytes()


def print_table(title: str, heads: Iterable[str], rows: Iterable[list[str]]) -> None:
    heads = ["", *heads]
    print(f"\n## {title}\n")
    for row in [heads, ["---"] * len(heads), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)


def audit_program(options: argparse.Namespace, program: Program, debugger: str) -> Json:
    """Returns each build's entry in the report, by the build's name."""
    entries = {}
    for compiler in dict.fromkeys(build.reference for build in options.builds):
        group = [build for build in options.builds if build.reference == compiler]
        reference = Build(f"{group[0].name}-O0", compiler, "-O0")
        paths = [Executable(options, program, b).make() for b in [reference, *group]]
        stored = paths[0].with_name(f"{debugger}.json")
        # The drivers are no part of the programs, and large structures would
        # outweigh all other variables.
        flags = [f"--only=^{program.tree}/", "--max-size=16", "--format=json"]
        flags += [f"--debugger={debugger}", f"--html={stored.with_suffix('.html')}"]
        command = [options.build / "bin/salvor", "audit", *flags, *paths]
        start = time.monotonic()
        stored.write_text(run([*command, "--", *program.arguments()], stored.parent))
        print(f"{stored}: {time.monotonic() - start:.0f} s", file=sys.stderr)
        for build, entry in zip(group, json.loads(stored.read_text())["builds"]):
            if entry["doubt"]:
                raise RuntimeError(f"{program.name}, {build.name}: {entry['doubt']}")
            entries[build.name] = entry
    return entries


def share(tallies: Sequence[Json], *verdicts: str) -> float:
    """The mean percentage of the given verdicts."""
    return fmean(100 * sum(t[v] for v in verdicts) / t["compared"] for t in tallies)


def value_cell(tallies: Sequence[Json]) -> str:
    return f"{share(tallies, 'right', 'address'):.1f} ({share(tallies, 'wrong'):.2f})"


def audit(options: argparse.Namespace, debugger: str) -> None:
    results = {p.name: audit_program(options, p, debugger) for p in options.programs}
    names = [build.name for build in options.builds]
    rows: list[list[str]] = []

    def add(title: str, programs: Iterable[str], cell: Callable[[Any], str]) -> None:
        columns = [[results[p][name][view] for p in programs] for name in names]
        rows.append([title, *map(cell, columns)])

    def part(kind: str, cell: Callable[[Any], str]) -> Callable[[Any], str]:
        return lambda views: cell([counted[kind] for counted in views])

    for view, stops in ("backtrace", "Frames"), ("breakpoint", "Lines that stop"):
        for name in results:
            add(f"{view.capitalize()}s: {name}", [name], part("values", value_cell))
        add("**Mean**", results, part("values", value_cell))
        unsure = part("values", lambda t: f"{share(t, 'unsure', 'diverged'):.1f}")
        add("Unsure", results, unsure)
        add(stops, results, part("frames", value_cell))
    print_table(f"Percent right (and wrong) under {debugger}", names, rows)


def measure_costs(options: argparse.Namespace, program: Program, build: Build) -> Json:
    """Compiles each file with both builds in turn, so that both meet one load."""
    ours, stock = (Executable(options, program, b) for b in (build, STOCK))
    seconds, memory = {ours: 0.0, stock: 0.0}, {ours: 0, stock: 0}
    for source in program.sources():
        runs = [(e, *e.compile(source)) for e in [ours, stock] * options.rounds]
        for side in ours, stock:
            seconds[side] += min(spent for e, spent, _ in runs if e is side)
            memory[side] = max(memory[side], *(m for e, _, m in runs if e is side))
    ours.link()
    stock.link()
    size = ours.path.stat().st_size / stock.path.stat().st_size
    return {
        "Compile time": f"{seconds[ours] / seconds[stock]:.2f}",
        "Peak memory": f"{memory[ours] / memory[stock]:.2f}",
        "Size of the program's file": f"{size:.2f}",
    }


def has_same_code(options: argparse.Namespace, program: Program, build: Build) -> str:
    """Names the levels at which the build loads the bytes that clang's does."""
    levels = []
    for level in options.levels:
        ours, stock = (
            Executable(options, program, b.at_level(level)) for b in (build, STOCK)
        )
        levels += [level] if ours.loaded_bytes() == stock.loaded_bytes() else []
    return " ".join(levels) or "none"


def costs(options: argparse.Namespace) -> None:
    for build in (b for b in options.builds if "{salvor}" in b.compiler):
        columns = [
            measure_costs(options, program, build)
            | {"Same code at": has_same_code(options, program, build)}
            for program in options.programs
        ]
        rows = [[title, *(c[title] for c in columns)] for title in columns[0]]
        names = [program.name for program in options.programs]
        print_table(f"{build.name} against clang", names, rows)


def call(title: str, script: str, *arguments: str | Path) -> None:
    """Shows what another script prints. Its status says if a target is missed."""
    print(f"\n## {title}\n", flush=True)
    subprocess.call([sys.executable, HERE / script, *arguments])


def differential(options: argparse.Namespace) -> None:
    compiler = f"--cc={shlex.quote(str(options.build / 'bin/salvor'))} cc"
    flags = ["--count=1030", "--rotate=levels", "--seed=70000", "--lines=0"]
    call("Generated programs", "differential.py", compiler, *flags)


def keeping(options: argparse.Namespace) -> None:
    flags = [f"--build={options.build}", f"--gcc={options.gcc}"]
    call("Values against run time", "keeping.py", *flags)


def passes(options: argparse.Namespace) -> None:
    programs = [p for p in options.programs if p in DEVELOPMENT_PROGRAMS]
    if not programs:
        return
    run(["ninja", "-C", options.build, "salvor-meter"])
    chosen = [f"--program={program.name}" for program in programs]
    build = f"--build={options.build}"
    call("The passes", "passes.py", build, "compare", "--optimize", *chosen)


def outside(options: argparse.Namespace) -> None:
    run(["ninja", "-C", options.build, "salvor-meter"])
    tests = (options.llvm or fetch("llvm-toolchain-22")) / "llvm/test/Transforms"
    for names, folders in OUTSIDE_INPUTS.items():
        for name in names:
            paths = [tests / folder for folder in folders.split()]
            build = f"--build={options.build}"
            call(f"{name} on LLVM's tests", "passes.py", build, "survive", name, *paths)


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    "costs": costs,
    "gdb": lambda options: audit(options, "gdb"),
    "lldb": lambda options: audit(options, "lldb"),
    "keeping": keeping,
    "stepping": lambda o: call("Stepping", "stepping.py", f"--build={o.build}"),
    "differential": differential,
    "large": lambda o: call("Large programs", "large.py", f"--build={o.build}"),
    "scale": lambda o: call("Extreme shapes", "scale.py", f"--build={o.build}"),
    "passes": passes,
    "outside": outside,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--part", action="append", choices=PARTS, help="only these figures")
    add("--program", action="append", choices=[p.name for p in PROGRAMS])
    add("--column", action="append", choices=[b.name for b in BUILDS])
    add("--build", type=Path, default=HERE.parent / "build", help="Salvor's folder")
    add("--gcc", default="gcc", help="the GCC to compare with")
    add("--llvm", type=Path, help="LLVM's unpacked source, or else it is fetched")
    add("--rounds", type=int, default=2, help="compilations of a file to time")
    add("--levels", nargs="+", default="O1 O2 O3 Os Og".split(), help="for same code")
    options = parser.parse_args()
    options.build = options.build.resolve()
    options.programs = [p for p in PROGRAMS if p.name in (options.program or [p.name])]
    options.builds = [b for b in BUILDS if b.name in (options.column or [b.name])]
    try:
        for part in options.part or PARTS:
            PARTS[part](options)
    except (RuntimeError, OSError) as error:
        sys.exit(f"figures.py: {error}")


if __name__ == "__main__":
    main()
