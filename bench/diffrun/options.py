"""The command line of differential.py."""

import argparse
import shlex
from pathlib import Path

from .build import MODE_FLAGS, OPTIMIZED_LEVELS, TARGETS
from .generator.features import FEATURE_NAMES
from .idioms.templates import IDIOM_NAMES
from .kinds import DEFAULT_KINDS, KINDS
from .trace import ACCESSES

BUILD_DIRECTORY = Path(__file__).resolve().parents[2] / "build"
GENERATED_FLOOR = 40
GENERATED_LINE_COUNT = 8


def add_list_option(
    parser: argparse.ArgumentParser,
    name: str,
    purpose: str,
    choices: list[str],
    default: str,
    allows_none: bool = False,
) -> None:
    """Adds an option that takes `all`, or some of `choices` separated by commas."""
    aliases = {"all": choices}
    if allows_none:
        aliases["none"] = []
    usage = f"{', '.join(aliases)}, or a list of {','.join(choices)}"

    def parse_list(text: str) -> list[str]:
        words = aliases.get(text, text.split(","))
        if unknown := [word for word in words if word not in choices]:
            raise argparse.ArgumentTypeError(f"'{unknown[0]}' is not one of {usage}")
        return list(dict.fromkeys(words))

    help_text = f"{purpose}: {usage}"
    parser.add_argument(name, type=parse_list, default=default, help=help_text)


def parse_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, help="check these instead of generated programs")
    add("--count", type=int, default=30, help="the number of programs to generate")
    add("--seed", type=int, default=0, help="the seed of the first program")
    add_list_option(parser, "--kinds", "the generators", KINDS, ",".join(DEFAULT_KINDS))
    add_list_option(parser, "--features", "what to use", FEATURE_NAMES, "all", True)
    add("--feature-count", type=int, default=4, help="features in each program")
    add_list_option(parser, "--idioms", "what to compose", IDIOM_NAMES, "all")
    add("--idiom-count", type=int, default=3, help="idioms in each program")

    salvor = shlex.quote(str(BUILD_DIRECTORY / "bin/salvor"))
    add("--cc", default=f"{salvor} cc", help="the compiler under test")
    add("--flags", default="", help="more flags for the compiler under test")
    add("--target", choices=TARGETS, default=TARGETS[0], help="the target triple")
    levels, default_levels = ["O0", *OPTIMIZED_LEVELS], ",".join(OPTIMIZED_LEVELS)
    add_list_option(parser, "--levels", "optimization levels", levels, default_levels)
    add_list_option(parser, "--modes", "build modes", list(MODE_FLAGS), "plain")
    purpose = "give each generated program only one of these"
    add_list_option(parser, "--rotate", purpose, ["levels", "modes"], "none", True)

    add("--gdb", help="the gdb executable, in place of gdb or gdb-multiarch")
    add("--inputs", type=int, default=3, help="inputs to run each program on")
    add("--stops", type=int, default=10, help="calls to stop at for each input")
    add_list_option(parser, "--follow", "what to read", ACCESSES[1:], "all", True)
    add(
        "--lines",
        type=int,
        help="lines to read variables at for each input, or 0 for no line breakpoints; "
        f"by default {GENERATED_LINE_COUNT} for generated native programs in mode "
        "plain, and otherwise 0",
    )
    add("--line-hits", type=int, default=20, help="hits to read at each such line")
    add("--line-tolerance", type=int, default=1, help="calls that a line may cross")
    add(
        "--min-availability",
        type=float,
        metavar="PERCENT",
        help="fail if a smaller share of the values is right in any mode; "
        f"by default {GENERATED_FLOOR} for generated programs and 0 for files",
    )

    add("--jobs", type=int, default=1, help="programs to check in parallel")
    output_directory = BUILD_DIRECTORY / "differential"
    add("--keep", type=Path, default=output_directory, help="where faulty programs go")
    add("--reduce", action="store_true", help="reduce each file to its first fault")
    options = parser.parse_args()
    if options.min_availability is None:
        options.min_availability = 0 if options.files else GENERATED_FLOOR
    if options.lines is None:
        is_default_build = options.target == TARGETS[0] and options.modes == ["plain"]
        has_line_view = is_default_build and not options.files
        options.lines = GENERATED_LINE_COUNT if has_line_view else 0
    return options
