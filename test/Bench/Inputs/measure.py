"""measure.py BUILD SOURCE PLUGIN...: scores each plugin's salvor-merge-common."""

import argparse
import sys
from pathlib import Path

from passes import INLINE, Score, Subject
from programs import Program

build, source, *plugins = map(Path, sys.argv[1:])


class OneFile(Program):
    @property
    def tree(self) -> Path:
        return source.parent


for plugin in plugins:
    options = argparse.Namespace(
        build=build, plugin=plugin, repeats=1, list=False, optimize=False
    )
    score = Score()
    subject = Subject(options, OneFile("test", "", source.name, ()), INLINE)
    subject.measure("salvor-merge-common", "merged", score, ours=True)
    print(score)
