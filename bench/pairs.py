"""Finds the (call, variable) pairs that a pass has lost or made wrong.

A pair is lost if bits of the variable that had a value at the call have none
afterwards. It is wrong if, in a run of the workload, a bit has another value.
Values that depend on where the stack or the program lies are not compared.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

RUNS_PER_CALL = 32

Json = dict[str, Any]
Call = tuple[str, str]  # The module and the call's number in it.
Pair = tuple[Call, str]
Bits = tuple[int, int]  # Which bits are known, and their values.


def signed(value: int, width: int = 64) -> int:
    value &= (1 << width) - 1
    return value - (value >> (width - 1) << width)


def divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


# On entries that are held as signed numbers.
BINARY: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "mul": operator.mul,
    "div": divide,
    "mod": lambda a, b: (a % 2**64) % (b % 2**64),
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: a << min(b % 2**64, 64),
    "shr": lambda a, b: a % 2**64 >> min(b % 2**64, 64),
    "shra": lambda a, b: a >> min(b % 2**64, 64),
    **{name: getattr(operator, name) for name in "eq ne lt le gt ge".split()},
}
DW_ATE_SIGNED = 5


def step(stack: list[int], name: str, words: list[int]) -> None:
    """Applies one DWARF operation. A load gives a hash of its address."""
    if name in BINARY:
        right = stack.pop()
        stack[-1] = BINARY[name](stack[-1], right)
    elif name in ("constu", "consts", "lit0"):
        stack.append(words[0] if words else 0)
    elif name in ("dup", "over"):
        stack.append(stack[-1 if name == "dup" else -2])
    elif name in ("swap", "rot"):
        stack.insert(-1 if name == "swap" else -2, stack.pop())
    elif name == "plus_uconst":
        stack[-1] += words[0]
    elif name in ("not", "neg"):
        stack[-1] = -stack[-1] - (name == "not")
    elif name in ("deref", "deref_size"):
        stack[-1] = hash((stack[-1], "load"))
    elif name == "LLVM_convert":
        bits = stack[-1] % 2 ** words[0]
        stack[-1] = signed(bits, words[0]) if words[1] == DW_ATE_SIGNED else bits
    elif name.startswith("LLVM_extract_bits"):
        bits = (stack[-1] >> words[0]) % 2 ** words[1]
        stack[-1] = signed(bits, words[1]) if name.endswith("sext") else bits
    elif name != "stack_value":
        raise ValueError(f"cannot evaluate DW_OP_{name}")
    stack[-1] = signed(stack[-1])


def evaluate(description: Json, operands: list[int]) -> Bits:
    """What a debugger shows of a variable, given the operands of its record."""
    steps = description["steps"]
    names = {words[0] for words in steps}
    if "DW_OP_stack_value" in names and names & {"DW_OP_deref", "DW_OP_deref_size"}:
        return 0, 0  # The log has no memory to compute with.
    is_list = "DW_OP_LLVM_arg" in names
    stack = [] if is_list else [signed(value) for value in operands]
    try:
        for name, *words in steps:
            if name == "DW_OP_LLVM_arg":
                stack.append(signed(operands[words[0]]))
            else:
                step(stack, name.removeprefix("DW_OP_"), words)
    except ZeroDivisionError:
        return 0, 0
    if description["is_address"]:
        step(stack, "deref", [])
    mask = (1 << min(description["size"], 64)) - 1
    return mask << description["offset"], (stack[-1] & mask) << description["offset"]


@dataclass
class Site:
    """A call instruction, which stands for one or more of the original calls."""

    calls: list[Call]
    place: str
    descriptions: list[Json]
    in_caller: list[Json]  # One frame up, if the call has been outlined.

    @staticmethod
    def parse(site: Json) -> "Site":
        module = site["label"].partition(":")[0]
        return Site(
            [(module, number) for number in site["numbers"]],
            f"{module}: {site['function']}:{site['line']}",
            site["descriptions"],
            site["in_caller"],
        )

    def known_bits(self, or_in_caller: bool = False) -> dict[str, int]:
        known: dict[str, int] = defaultdict(int)
        for one in self.descriptions + (self.in_caller if or_in_caller else []):
            known[one["variable"]] |= (1 << one["size"]) - 1 << one["offset"]
        return known

    def values(self, logged: str) -> dict[str, Bits]:
        operands = [int(word, 16) for word in logged.split()]
        found: dict[str, Bits] = {}
        for one in self.descriptions:
            mask, bits = evaluate(one, operands[: one["operands"]])
            del operands[: one["operands"]]
            old_mask, old_bits = found.get(one["variable"], (0, 0))
            found[one["variable"]] = old_mask | mask, old_bits & ~mask | bits
        return found


@dataclass
class Trace:
    """The calls of a program, by label, and the log of one run of it."""

    sites: dict[str, Site]
    log: Path

    def runs(self, group: Callable[[Call], Call]) -> dict[Call, list[tuple[Site, str]]]:
        """The first runs of each group of calls, in order."""
        found: dict[Call, list[tuple[Site, str]]] = defaultdict(list)
        for line in self.log.read_text().splitlines():
            label, _, logged = line.partition(" ")
            site = self.sites[label]
            runs = found[group(site.calls[0])]
            if len(runs) < RUNS_PER_CALL:
                runs.append((site, logged))
        return found


def compare_values(before: Trace, after: Trace) -> Iterator[tuple[Pair, bool]]:
    """Yields each pair that has a value in both runs, and whether they agree."""
    leaders: dict[Call, Call] = {}

    def group(call: Call) -> Call:
        return group(leaders[call]) if call in leaders else call

    for site in after.sites.values():
        for call in site.calls[1:]:
            if group(call) != group(site.calls[0]):
                leaders[group(call)] = group(site.calls[0])

    later = after.runs(group)
    for leader, runs in before.runs(group).items():
        for (old, old_log), (new, new_log) in zip(runs, later[leader]):
            shown = new.values(new_log)
            for variable, (mask, bits) in old.values(old_log).items():
                if variable in shown:
                    differing = (bits ^ shown[variable][1]) & mask & shown[variable][0]
                    yield (old.calls[0], variable), not differing


def differing_pairs(before: Trace, after: Trace) -> set[Pair]:
    return {pair for pair, agree in compare_values(before, after) if not agree}


@dataclass
class Losses:
    """Of the calls that are left after a pass."""

    total: int = 0
    compared: int = 0
    # Each pair with the place of its call.
    lost: dict[Pair, str] = field(default_factory=dict)
    wrong: dict[Pair, str] = field(default_factory=dict)
    # Shown only in the frame that calls the outlined code, so not compared.
    one_frame_up: dict[Pair, str] = field(default_factory=dict)


def find_losses(before: Trace, after: Trace, unstable: set[Pair]) -> Losses:
    originals = {site.calls[0]: site for site in before.sites.values()}
    losses = Losses()
    pairs = set()
    for site in after.sites.values():
        here, left = site.known_bits(), site.known_bits(or_in_caller=True)
        for call in site.calls:
            for variable, bits in originals[call].known_bits().items():
                pairs.add((call, variable))
                if bits & ~left[variable]:
                    losses.lost[call, variable] = originals[call].place
                elif bits & ~here[variable]:
                    losses.one_frame_up[call, variable] = originals[call].place
    compared = set()
    for pair, agree in compare_values(before, after):
        if pair not in unstable and pair not in losses.lost:
            compared.add(pair)
            if not agree:
                losses.wrong[pair] = originals[pair[0]].place
    losses.total, losses.compared = len(pairs), len(compared)
    return losses
