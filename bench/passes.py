#!/usr/bin/env python3
"""Measures Salvor's passes beside LLVM's. docs/passes.md has the method."""

import argparse
import hashlib
import json
import os
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from pairs import RUNS_PER_CALL, Json, Pair, Site, Trace
from pairs import differing_pairs, find_losses
from programs import DEVELOPMENT_PROGRAMS, Program, run

HERE = Path(__file__).resolve().parent
SHUFFLED = ("text", "rodata", "data", "bss")

# Brings the front end's IR to where these passes stand in a pipeline, without
# doing any of their work.
CLEAN = "sroa,simplifycfg<no-speculate-blocks>"
INLINE = f"function(lower-expect,{CLEAN}),cgscc(inline,function({CLEAN}))"


@dataclass(frozen=True)
class Job:
    """A comparison of one of Salvor's passes with a pipeline of LLVM's."""

    name: str
    salvor: str
    llvm: str
    counter: str  # In meter/Changes.cpp.
    prepare: str = INLINE


AFTER_CSE = f"{INLINE},function(early-cse,adce)"
MERGE = "simplifycfg<hoist-common-insts;sink-common-insts>"
COMBINE = "instcombine<no-verify-fixpoint>"

JOBS = [
    Job("eliminate", "salvor-simplify", "early-cse,adce", "eliminated"),
    Job("narrow", "salvor-simplify", COMBINE, "narrowed", AFTER_CSE),
    Job("merge", "salvor-merge-common", MERGE, "merged", AFTER_CSE),
    Job("merge-fold", "salvor-merge-common", f"{MERGE},{COMBINE}", "merged", AFTER_CSE),
    Job("thread", "salvor-thread-jumps", "jump-threading", "threaded", AFTER_CSE),
    Job("outline", "salvor-outline-cold", "hotcoldsplit", "outlined", AFTER_CSE),
]


@dataclass
class Score:
    """What one pipeline did, summed over programs."""

    changes: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    pairs: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        kinds = ", ".join(f"{n} {kind}" for kind, n in sorted(self.changes.items()))
        return (
            f"{self.changes.total()} changes ({kinds}), {1000 * self.seconds:.1f} ms; "
            f"of {self.pairs['total']} pairs {self.pairs['lost']} lost, and of "
            f"{self.pairs['compared']} compared {self.pairs['wrong']} wrong"
        ) + (f"; {self.pairs['up']} more are one frame up" if self.pairs["up"] else "")

    def harm(self) -> int:
        return self.pairs["lost"] + self.pairs["wrong"]


def meter(options: argparse.Namespace, module: Path, *flags: str) -> Json:
    tool, plugin = options.build / "bin/salvor-meter", options.plugin
    report: Json = json.loads(run([tool, f"-plugin={plugin}", module, *flags]))
    return report


def folder_for(parent: Path, pipeline: str) -> Path:
    folder = parent / hashlib.sha256(pipeline.encode()).hexdigest()[:8]
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Subject:
    """A program's IR before a job, and what its variables hold at its calls."""

    def __init__(self, options: argparse.Namespace, program: Program, prepare: str):
        self.options, self.program = options, program
        home = options.build / "bench" / program.name
        self.folder = folder_for(home, prepare)
        self.modules = [self.make_ir(path, home, prepare) for path in program.sources()]
        self.probe = self.folder / "probe.o"
        run(
            ["clang-22", "-O1", "-fno-builtin", f"-DRUNS_PER_CALL={RUNS_PER_CALL}"]
            + ["-c", str(HERE / "meter/probe.c"), "-o", str(self.probe)]
        )
        folder, sites, _ = self.transform("no-op-module")
        self.output, self.before = self.execute(folder, sites)
        self.unstable: set[Pair] = set()
        for layout in (1, 2):
            control = self.execute(folder, sites, layout)[1]
            self.unstable |= differing_pairs(self.before, control)

    def make_ir(self, source: Path, home: Path, prepare: str) -> Path:
        raw, module = (f / f"{source.stem}.bc" for f in (home, self.folder))
        if not module.exists() or module.stat().st_mtime < source.stat().st_mtime:
            flags = "-O2 -g -w -c -emit-llvm -Xclang -disable-llvm-passes".split()
            command = [self.program.compiler, *flags, *self.program.flags]
            run([*command, source, "-o", raw], cwd=self.program.tree)
            run(["opt-22", f"-passes={prepare}", raw, "-o", module])
        return module

    def transform(
        self, pipeline: str, *flags: str
    ) -> tuple[Path, dict[str, Site], list[Json]]:
        """Runs the pipeline, and compiles each module with probes."""
        folder = folder_for(self.folder, pipeline)
        reports = []
        for module in self.modules:
            probed = folder / module.name
            wanted = [f"-pipeline={pipeline}", f"-probed={probed}", *flags]
            reports.append(meter(self.options, module, *wanted))
            sections = ["-ffunction-sections", "-fdata-sections"]
            run(["clang-22", "-c", "-fPIE", *sections, probed], cwd=folder)
        sites = {s["label"]: Site.parse(s) for r in reports for s in r["sites"]}
        return folder, sites, reports

    def link_and_run(
        self, folder: Path, inputs: list[str | Path], log: Path | str = os.devnull
    ) -> str:
        run([self.program.compiler, "-fuse-ld=lld", *inputs, "-lm"], cwd=folder)
        command = ["env", f"SALVOR_PROBE_LOG={log}", "./a.out"]
        return run([*command, *self.program.arguments()], cwd=folder)

    def execute(
        self, folder: Path, sites: dict[str, Site], layout: int = 0
    ) -> tuple[str, Trace]:
        """Runs the workload. Each layout puts code and data at other addresses."""
        inputs: list[str | Path] = [f"{module.stem}.o" for module in self.modules]
        if layout:
            inputs += [f"-Wl,--shuffle-sections=.{s}.*={layout}" for s in SHUFFLED]
        log = folder / f"{layout}.log"
        output = self.link_and_run(folder, [*inputs, self.probe], log)
        return output, Trace(sites, log)

    def run_optimized(self, folder: Path, pipeline: str) -> str:
        """The output after -O2, which acts on a flag that was wrongly kept."""
        results: list[str | Path] = []
        for module in self.modules:
            results.append(folder / f"{module.stem}.plain.bc")
            command = ["opt-22", f"-load-pass-plugin={self.options.plugin}"]
            run([*command, f"-passes={pipeline}", module, "-o", results[-1]])
        return self.link_and_run(folder, ["-O2", *results])

    def measure(self, pipeline: str, counter: str, score: Score, ours: bool) -> None:
        name = self.program.name
        folder, sites, reports = self.transform(
            pipeline, f"-counter={counter}", f"-repeats={self.options.repeats}"
        )
        for module, report in zip(self.modules, reports):
            score.changes.update(report["changes"])
            score.seconds += report["seconds"]
            if not report["same_code"]:
                score.faults.append(f"debug info changes {name}'s {module.stem}")
        output, after = self.execute(folder, sites)
        if ours and self.options.optimize and output == self.output:
            output = self.run_optimized(folder, pipeline)
        if output != self.output:
            score.faults.append(f"{name} prints something else")
        losses = find_losses(self.before, after, self.unstable)
        score.pairs.update(total=losses.total, compared=losses.compared)
        kinds = {"lost": losses.lost, "wrong": losses.wrong, "up": losses.one_frame_up}
        for kind, pairs in kinds.items():
            score.pairs[kind] += len(pairs)
            for (_, variable), place in pairs.items() if self.options.list else ():
                print(f"{pipeline}: {kind}: {place}: {variable}")


def shortfalls(ours: Score, theirs: Score) -> list[str]:
    targets = {
        "fewer than 90% of LLVM's changes": (
            ours.changes.total() >= 0.9 * theirs.changes.total()
        ),
        "slower than LLVM": ours.seconds <= theirs.seconds,
        "more than half of LLVM's losses": 2 * ours.harm() <= theirs.harm(),
    }
    return ours.faults + [problem for problem, is_met in targets.items() if not is_met]


def compare(options: argparse.Namespace) -> bool:
    jobs = [job for job in JOBS if job.name in (options.job or [job.name])]
    scores = {job: (Score(), Score()) for job in jobs}
    for program in DEVELOPMENT_PROGRAMS:
        if program.name not in (options.program or [program.name]):
            continue
        for prepare in dict.fromkeys(job.prepare for job in jobs):
            subject = Subject(options, program, prepare)
            for job, (ours, theirs) in scores.items():
                if job.prepare == prepare:
                    subject.measure(job.salvor, job.counter, ours, ours=True)
                    subject.measure(job.llvm, job.counter, theirs, ours=False)
    for job, (ours, theirs) in scores.items():
        print(f"{job.name}\n  {job.salvor}: {ours}\n  {job.llvm}: {theirs}")
        for problem in shortfalls(ours, theirs):
            print(f"  FAILED: {problem}")
    return not any(shortfalls(*pair) for pair in scores.values())


def survive(options: argparse.Namespace) -> bool:
    """Runs a pass on each valid .ll file, adding debug info where it has none."""
    module = options.build / f"bench/outside-{os.getpid()}.bc"
    module.parent.mkdir(exist_ok=True)
    counts: Counter[str] = Counter()
    for path in sorted(p for folder in options.folders for p in folder.rglob("*.ll")):
        try:
            run(["opt-22", "-passes=debugify", path, "-o", module])
            run(["llvm-dis-22", module, "-o", os.devnull])
        except RuntimeError:
            counts["are not valid input"] += 1
            continue
        try:
            if not meter(options, module, f"-pipeline={options.pipeline}")["same_code"]:
                raise RuntimeError("debug info changes the code")
            counts["pass"] += 1
        except RuntimeError as error:
            counts["fail"] += 1
            print(f"{path}: {str(error)[:1000]}")
    module.unlink(missing_ok=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return counts["pass"] > 0 and not counts["fail"]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=absolute, default=HERE.parent / "build")
    parser.add_argument("--plugin", type=absolute, help="instead of libsalvor.so")
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("compare", help="measure on four programs")
    command.set_defaults(action=compare)
    command.add_argument("--job", action="append", choices=[j.name for j in JOBS])
    command.add_argument(
        "--program", action="append", choices=[p.name for p in DEVELOPMENT_PROGRAMS]
    )
    command.add_argument("--repeats", type=int, default=3, help="runs to time")
    command.add_argument("--list", action="store_true", help="name each lost pair")
    command.add_argument(
        "--optimize", action="store_true", help="also run the programs after -O2"
    )

    command = commands.add_parser("survive", help="run a pass on folders of .ll files")
    command.set_defaults(action=survive)
    command.add_argument("pipeline")
    command.add_argument("folders", nargs="+", type=absolute)

    options = parser.parse_args()
    options.plugin = options.plugin or options.build / "lib/libsalvor.so"
    try:
        return 0 if options.action(options) else 1
    except (RuntimeError, OSError) as error:
        sys.exit(f"passes.py: {error}")


if __name__ == "__main__":
    sys.exit(main())
