#!/usr/bin/env python3
"""Measures `salvor check` on real programs. docs/check.md has the method."""

import argparse
import json
import random
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from passes import JOBS
from programs import DEVELOPMENT_PROGRAMS, Program, run

Json = dict[str, Any]


def folder_of(options: argparse.Namespace, program: Program) -> Path:
    folder: Path = options.build / "bench/check" / program.name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def unoptimized(options: argparse.Namespace) -> list[Path]:
    """The front end's IR of each source file."""
    modules = []
    for program in options.programs:
        for source in program.sources():
            module = folder_of(options, program) / f"{source.stem}.bc"
            if not module.exists():
                flags = "-O2 -g -w -c -emit-llvm -Xclang -disable-llvm-passes".split()
                command = [program.compiler, *flags, *program.flags]
                run([*command, source, "-o", module], cwd=program.tree)
            modules.append(module)
    return modules


def check(options: argparse.Namespace, *arguments: str | Path) -> Json:
    command = [options.build / "bin/salvor", "check", "--format=json", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    report: Json = json.loads(done.stdout)
    return report


def cpu_seconds(command: Sequence[str | Path]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if done.returncode not in (0, 1):
        sys.exit(f"{command}: exit status {done.returncode}")
    return spent() - start


def speed(options: argparse.Namespace) -> bool:
    """Times the checks beside opt, alone and with LLVM's own checker."""
    opt = ["opt-22", "-O2", "-o", "/dev/null"]
    salvor = [options.build / "bin/salvor", "check", "--passes=default<O2>"]
    commands = {
        "opt": opt,
        "lost": [*salvor, "--checks=lost-*,wrong-scope"],
        "all": salvor,
        "preserve": [*opt, "-verify-each-debuginfo-preserve"],
    }
    seconds: dict[str, dict[str, float]] = {}
    for module in unoptimized(options):
        for name, command in commands.items():
            spent = cpu_seconds([*command, module])
            for row in (module.parent.name, "total"):
                times = seconds.setdefault(row, dict.fromkeys(commands, 0.0))
                times[name] += spent
    seconds["total"] = total = seconds.pop("total")
    for row, times in seconds.items():
        print(
            f"{row:9}",
            *(f"{name} {spent:6.2f} s" for name, spent in times.items()),
            f"lost/opt {times['lost'] / times['opt']:.2f}",
            f"all/preserve {times['all'] / times['preserve']:.2f}",
            sep="  ",
        )
    return total["lost"] <= 2 * total["opt"] and 2 * total["all"] < total["preserve"]


def show(finding: Json) -> None:
    print("{file}:{line}: {kind}, {pass}, {function}: {message}".format(**finding))
    for part in ("inputs", "before", "after"):
        print(*(f"  {part}: {line}" for line in finding[part]), sep="\n")


def own(options: argparse.Namespace) -> bool:
    """Checks Salvor's passes where bench/passes.py runs them."""
    modules, found = unoptimized(options), 0
    for name, prepare in sorted({(job.salvor, job.prepare) for job in JOBS}):
        step = name if name == "salvor-outline-cold" else f"function({name})"
        report = check(options, f"--passes={prepare},{step}", "--pass", name, *modules)
        print(f"{name}: {len(report['findings'])} findings")
        for finding in report["findings"]:
            show(finding)
        found += len(report["findings"])
    return not found


def stock(options: argparse.Namespace) -> bool:
    """Checks clang -O2, and prints a random sample of the findings."""
    database = options.build / "bench/check/compile_commands.json"
    database.parent.mkdir(parents=True, exist_ok=True)
    entries = [
        {
            "directory": str(program.tree),
            "file": str(source),
            "arguments": [program.compiler, "-O2", *program.flags, str(source)],
        }
        for program in options.programs
        for source in program.sources()
    ]
    database.write_text(json.dumps(entries))
    report = check(options, "-p", database)
    database.with_name("stock.json").write_text(json.dumps(report, indent=1))
    findings = report["findings"]
    for finding in random.Random(options.seed).sample(findings, min(50, len(findings))):
        show(finding)
    groups = Counter((f["kind"], f["pass"], f["cause"]) for f in findings)
    for group, count in sorted(groups.items()):
        print(count, *group)
    print(len(findings), "findings; could not decide:", report["undecided"])
    return True


def main() -> int:
    tasks = {task.__name__: task for task in (speed, own, stock)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--build", type=Path, default=Path("build"))
    programs = DEVELOPMENT_PROGRAMS
    parser.add_argument("--program", choices=[p.name for p in programs])
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    options = parser.parse_args()
    options.build = options.build.resolve()
    options.programs = [p for p in programs if options.program in (None, p.name)]
    return 0 if tasks[options.task](options) else 1


if __name__ == "__main__":
    sys.exit(main())
