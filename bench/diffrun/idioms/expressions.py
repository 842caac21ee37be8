"""Builds integer expressions that are defined for all values of their operands."""

import random
from dataclasses import dataclass

from .scopes import Variable

#: Unsigned arithmetic cannot overflow, and each signed operand is narrowed first.
OPERATIONS = [
    "{a} + {b}",
    "{a} - {b}",
    "{a} ^ {b}",
    "{a} & {b}",
    "{a} | {b}",
    "{a} * {b}",
    "{a} + {constant}",
    "{a} - {constant}",
    "{a} * {constant}",
    "{a} * {constant} + {b}",
    "{a} / {constant}",
    "{a} % {constant}",
    "{a} << {shift}",
    "{a} >> {shift}",
    "({a} << {shift}) | {b}",
    "({a} >> {shift}) & {mask}",
    "{a} >> ({b} & 15)",
    "~{a}",
    "{a} < {b} ? {a} : {b}",
    "{a} > {b} ? {a} - {b} : 0",
    "({a} & {mask}) ? {b} : {constant}",
    "({type})((int16_t){a} * (int8_t){b})",
    "({type})((int16_t){a} - {shift})",
    "({type})((int32_t){a} >> {shift})",
    "({type})((int32_t){a} / {shift})",
]
CONDITIONS = [
    "{a} & {mask}",
    "({a} & 3) == 1",
    "{a} < {b}",
    "{a} != {b}",
    "{a} > {constant}",
    "{a} % 3 == 0",
    "(int8_t){a} < 0",
    "{a} > {constant} && ({b} & 1)",
    "{a} == 0 || {b} > {constant}",
]
MASKS = ["1u", "2u", "7u", "0x18u", "0xf0u", "0xffu", "0x8000u", "0xff00u"]


@dataclass(frozen=True)
class ExpressionBuilder:
    rng: random.Random
    variables: list[Variable]

    def choose_variable(self) -> Variable:
        """Prefers variables that were declared recently."""
        indices = self.rng.choices(range(len(self.variables)), k=2)
        return self.variables[max(indices)]

    def make_operand(self, type_name: str) -> str:
        if not self.variables:
            return f"({type_name})verbosity"
        variable = self.choose_variable()
        cast = "" if variable.type_name == type_name else f"({type_name})"
        return cast + variable.name

    def fill_pattern(self, pattern: str, type_name: str, first_operand: str) -> str:
        # Equal operands would make many operations constant.
        operands = (self.make_operand(type_name) for _ in range(4))
        distinct = (operand for operand in operands if operand != first_operand)
        return pattern.format(
            a=first_operand,
            b=next(distinct, f"({type_name})verbosity"),
            type=type_name,
            constant=f"{self.rng.choice([1, 2, 3, 4, 7, 10, 16, 100, 255, 1000])}u",
            shift=self.rng.randint(1, 15),
            mask=self.rng.choice(MASKS),
        )

    def make_value(self, result_type: str = "uint32_t") -> str:
        """Returns an unsigned expression that is at least as wide as `result_type`."""
        type_name = "uint64_t" if "64" in result_type else "uint32_t"
        operand = self.make_operand(type_name)
        if self.rng.random() < 0.3:
            inner = self.fill_pattern(self.rng.choice(OPERATIONS), type_name, operand)
            operand = f"({inner})"
        return self.fill_pattern(self.rng.choice(OPERATIONS), type_name, operand)

    def make_condition(self) -> str:
        operand = self.make_operand("uint32_t")
        return self.fill_pattern(self.rng.choice(CONDITIONS), "uint32_t", operand)
