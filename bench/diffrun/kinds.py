"""Maps each kind of program to its generator."""

import argparse

from .generator import program as statement_generator
from .generator.program import Program
from .idioms.program import compose_program

#: The file suffix for each kind of the idiom generator.
IDIOM_KINDS = {"idioms-c": ".c", "idioms-c++": ".cpp"}
DEFAULT_KINDS = statement_generator.KINDS
KINDS = [*DEFAULT_KINDS, *IDIOM_KINDS]


def generate_program(kind: str, seed: int, options: argparse.Namespace) -> Program:
    if suffix := IDIOM_KINDS.get(kind):
        text, idioms = compose_program(
            seed, suffix == ".cpp", options.idioms, options.idiom_count
        )
        return Program(text=text, suffix=suffix, features=idioms)
    return statement_generator.generate_program(
        kind, seed, options.features, options.feature_count
    )
