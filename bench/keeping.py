#!/usr/bin/env python3
"""Measures the values that are visible against run time, for eight builds."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean, geometric_mean

from figures import HERE, STOCK, Build, Executable, audit_program, print_table, share
from programs import NUMERIC, PROGRAMS, Program, run

BUILDS = [
    Build("clang-O0", "clang-22", "-O0"),
    Build("clang-Og", "clang-22", "-Og"),
    STOCK,
    Build("clang-extend", "clang-22", "-O2 -fextend-variable-liveness"),
    Build("GCC", "{gcc}", reference="{gcc}"),
    Build("GCC-Og", "{gcc}", "-Og", reference="{gcc}"),
    Build("Salvor", "{salvor} cc"),
    Build("Salvor-keep", "{salvor} cc", "-O2 -fkeep-variables"),
]
#: Instructions are counted on this part of the timed workload.
COUNTED_PART = 8
#: The workload is repeated until clang -O2 takes this long.
TIMED_SECONDS = 0.2

#: For each build: right in backtraces and at breakpoints, time and instructions.
Figures = dict[str, tuple[float, float, float, float]]


def seconds_of(path: Path, arguments: list[str]) -> float:
    command = [str(path), *arguments]
    child = subprocess.Popen(command, cwd=path.parent, stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise RuntimeError(f"{path}: exit status {child.returncode}")
    return float(usage.ru_utime + usage.ru_stime)


def instructions_of(path: Path, arguments: list[str]) -> int:
    bare, counts = path.with_name("bare"), path.with_name("cachegrind.out")
    run(["objcopy", "--strip-debug", path, bare])
    tool = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}"]
    run(["valgrind", *tool, bare, *arguments], path.parent)
    return int(re.findall(r"summary: (\d+)", counts.read_text())[0])


def measure(options: argparse.Namespace, program: Program) -> Figures:
    audits = audit_program(options, program, "gdb")
    paths = {b.name: Executable(options, program, b).make() for b in BUILDS}
    size = COUNTED_PART
    while seconds_of(paths[STOCK.name], program.arguments(size)) < TIMED_SECONDS:
        size *= 2
    counted = program.arguments(size // COUNTED_PART)
    counts = {name: instructions_of(path, counted) for name, path in paths.items()}
    timed = program.arguments(size)
    # The builds take turns, so that all meet the same load.
    rounds = [
        {name: seconds_of(path, timed) for name, path in paths.items()}
        for _ in range(options.rounds)
    ]
    best = {name: min(times[name] for times in rounds) for name in paths}
    return {
        name: (
            share([audits[name]["backtrace"]["values"]], "right", "address"),
            share([audits[name]["breakpoint"]["values"]], "right", "address"),
            best[name] / best[STOCK.name],
            counts[name] / counts[STOCK.name],
        )
        for name in paths
    }


def mean_of(results: list[Figures]) -> Figures:
    def column(name: str, index: int) -> list[float]:
        return [figures[name][index] for figures in results]

    return {
        name: (
            fmean(column(name, 0)),
            fmean(column(name, 1)),
            geometric_mean(column(name, 2)),
            geometric_mean(column(name, 3)),
        )
        for name in results[0]
    }


def show(title: str, figures: Figures) -> None:
    rows = [
        [name, f"{inside:.1f}", f"{stopped:.1f}", f"{time:.2f}", f"{count:.2f}"]
        for name, (inside, stopped, time, count) in figures.items()
    ]
    print_table(title, ["Backtraces", "Breakpoints", "Run time", "Instructions"], rows)


def plot(panels: dict[str, Figures]) -> str:
    """An SVG with a panel for each set of figures. Slow builds sit at the edge."""
    fastest, slowest, width, height = 0.8, 1.6, 330, 260
    parts = []

    def text(x: float, y: float, words: str, anchor: str = "middle") -> None:
        parts.append(f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">')
        parts.append(f"{words}</text>")

    for index, (title, figures) in enumerate(panels.items()):
        left, top = 50 + index * (width + 70), 40

        def at(time: float, right: float) -> tuple[float, float]:
            part = (min(max(time, fastest), slowest) - fastest) / (slowest - fastest)
            return left + part * width, top + (100 - right) / 60 * height

        box = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        parts.append(f'<rect {box} fill="none" stroke="#bbb"/>')
        text(left + width / 2, top - 22, f"{title}: percent right, mean of both views")
        text(left + width / 2, top + height + 36, "run time against clang -O2")
        for right in range(40, 101, 20):
            text(left - 8, at(1, right)[1] + 4, str(right), "end")
        for time in 1.0, 1.2, 1.4:
            text(at(time, 40)[0], top + height + 16, f"{time:.1f}")
        points = [(at(f[2], (f[0] + f[1]) / 2), n, f[2]) for n, f in figures.items()]
        row = 0.0
        for (x, y), name, time in sorted(points, key=lambda point: point[0][1]):
            colour = "#c0392b" if name.startswith("Salvor") else "#456"
            parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{colour}"/>')
            if time >= slowest:
                text(x - 8, y - 6, f"{name} ({time:.1f})", "end")
                continue
            # The names stand in a column, clear of the points and of each other.
            row, column = max(row + 14, y), at(1.36, 40)[0]
            line = f"M{x + 5:.0f} {y:.0f}L{column - 4:.0f} {row:.0f}"
            parts.append(f'<path d="{line}" stroke="#ccc"/>')
            text(column, row + 4, name, "start")
    size = f'width="{len(panels) * (width + 70) + 10}" height="{height + 90}"'
    style = 'font-family="sans-serif" font-size="12" style="background:#fff"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
    return "\n".join([start, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=HERE.parent / "build", help="Salvor's folder")
    add("--gcc", default="gcc", help="the GCC to compare with")
    add("--rounds", type=int, default=7, help="runs of a program to time")
    add("--plot", type=Path, default=HERE.parent / "docs/keeping.svg")
    options = parser.parse_args()
    options.build, options.builds = options.build.resolve(), BUILDS
    try:
        results = {p.name: measure(options, p) for p in [*PROGRAMS, NUMERIC]}
    except (RuntimeError, OSError) as error:
        sys.exit(f"keeping.py: {error}")
    mean = mean_of([results[program.name] for program in PROGRAMS])
    mean_title = f"{len(PROGRAMS)} programs"
    for title, figures in [*results.items(), (f"Mean of {mean_title}", mean)]:
        show(title, figures)
    panels = {mean_title: mean, NUMERIC.name: results[NUMERIC.name]}
    options.plot.write_text(plot(panels))


if __name__ == "__main__":
    main()
