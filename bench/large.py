#!/usr/bin/env python3
"""Builds large programs in both modes, beside stock clang, and runs their tests."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from programs import fetch, run

HERE = Path(__file__).resolve().parent
MODES = {"default": "", "keep": "-fkeep-variables"}


@dataclass(frozen=True)
class Project:
    """Its shell commands run in an empty folder, with `$TREE`, `$CC` and `$CXX`."""

    package: str
    build: str
    test: str


PROJECTS = {
    "sqlite": Project(
        "sqlite3",
        'cp -r "$TREE"/. . && CFLAGS="-O2 -g -w" sh configure --disable-shared'
        " && make sqlite3.lo testfixture",
        "./testfixture test/veryquick.test",
    ),
    "cpython": Project(
        "python3.11",
        'cp -r "$TREE"/. . && ./configure && make',
        # That one builds Python again, with another compiler.
        './python -m test -j"$(($(nproc) * 2))" --timeout=600 -x test_tools',
    ),
    "fmt": Project(
        "fmtlib",
        'cp -r "$TREE" tree && cat tree/debian/patches/*googletest* | patch -d tree -p1'
        " && CXXFLAGS='-O2 -g -w' cmake tree -G Ninja -DCMAKE_CXX_STANDARD=17"
        " -DCMAKE_BUILD_TYPE=None -DCMAKE_POLICY_VERSION_MINIMUM=3.5"
        " && ninja -j1",
        "ctest",
    ),
}


def write_compiler(path: Path, log: Path, stock: str, ours: str) -> str:
    words = shlex.join([f"{HERE}/timed_cc.py", str(log), stock, ours])
    path.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
    path.chmod(0o755)
    return str(path)


def measure(build: Path, name: str, mode: str) -> list[str]:
    project = PROJECTS[name]
    home = build / "bench/large" / f"{name}-{mode}"
    shutil.rmtree(home, ignore_errors=True)
    (home / "work").mkdir(parents=True)
    log = home / "objects.jsonl"
    salvor = shlex.quote(str(build / "bin/salvor"))
    flags = MODES[mode]
    settings = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
        "TREE": str(fetch(project.package)),
        "CC": write_compiler(home / "cc", log, "clang-22", f"{salvor} cc {flags}"),
        "CXX": write_compiler(home / "c++", log, "clang++-22", f"{salvor} c++ {flags}"),
        "HOME": str(home),
    }

    def succeeds(step: str, command: str, user: str | None = None) -> bool:
        with (home / f"{step}.log").open("w") as output:
            status = subprocess.call(
                ["env", "--default-signal", "sh", "-c", command],
                cwd=home / "work",
                env=settings,
                user=user,
                group=user and "nogroup",
                extra_groups=[] if user else None,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return status == 0

    # Both compilers are to give `__TIME__` one value.
    if not succeeds("build", f"export SOURCE_DATE_EPOCH=0; {project.build}"):
        raise RuntimeError(f"the build failed: see {home}/build.log")
    objects = [json.loads(line) for line in log.read_text().splitlines()]
    time, stock_time = (sum(o[side][0] for o in objects) for side in ("ours", "stock"))
    peak, stock_peak = (max(o[side][1] for o in objects) for side in ("ours", "stock"))
    # The suites expect not to be root.
    tester = None if os.geteuid() else "nobody"
    if tester:
        run(["chown", "--recursive", tester, home])
    passes = succeeds("test", project.test, tester)
    return [
        f"{name}, {mode}",
        f"{time / stock_time:.2f}",
        f"{peak / stock_peak:.2f}",
        f"{sum(o['same'] for o in objects)} of {len(objects)}",
        "pass" if passes else f"fail: see {home}/test.log",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=HERE.parent / "build", help="Salvor's folder")
    add("--project", action="append", choices=PROJECTS)
    add("--mode", action="append", choices=MODES)
    options = parser.parse_args()
    print("| | Compile time | Peak memory | Objects with stock's code | Own tests |")
    print("|---|---|---|---|---|", flush=True)
    try:
        for name in options.project or PROJECTS:
            for mode in options.mode or MODES:
                row = measure(options.build.resolve(), name, mode)
                print(f"| {' | '.join(row)} |", flush=True)
    except (RuntimeError, OSError) as error:
        sys.exit(f"large.py: {error}")


if __name__ == "__main__":
    main()
