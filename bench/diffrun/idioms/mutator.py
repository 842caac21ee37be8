"""Inserts mutations, unrolling hints and calls of observe() into a template."""

import random
import re
import textwrap

from .expressions import MASKS, ExpressionBuilder
from .mutations import MUTATIONS, Mutation
from .scopes import LOOP_KEYWORDS, ScopeTracker, Variable
from .templates import SIGNED_TYPES, UNSIGNED_TYPES, choose_value, expand_template

STATEMENT_START = re.compile(r"(?!\}|#|case |default:|\w+:$)\S")
#: `vectorize(enable)` is absent, because it permits reassociating floats.
LOOP_HINTS = ["unroll_count(2)", "unroll_count(3)", "unroll(disable)"]
LOOP_HINTS += ["interleave_count(1)", "vectorize(disable)"]
MUTATION_RATES = [0, 0.1, 0.2, 0.35]
OBSERVATION_RATES = [0.1, 0.2, 0.35]


class Mutator:
    """Mutates the templates of one program."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.scopes = ScopeTracker()
        self.name_count = 0
        #: The functions that mutations call. They must precede the templates.
        self.helper_lines: list[str] = []
        # These are chosen again for each function.
        self.mutation_rate = 0.0
        self.observation_rate = 0.0
        self.observes_in_loops = False

    def make_name(self, prefix: str) -> str:
        self.name_count += 1
        return f"{prefix}{self.name_count}"

    def choose_function_rates(self) -> None:
        self.mutation_rate = self.rng.choice(MUTATION_RATES)
        self.observation_rate = self.rng.choice(OBSERVATION_RATES)
        # A call in a loop prevents its vectorization and deletion.
        self.observes_in_loops = self.rng.random() < 0.5

    def make_fields(
        self, mutation: Mutation, variables: list[Variable]
    ) -> dict[str, str]:
        """Returns the fields of `mutation`; without `target` if none is mutable."""
        rng, builder = self.rng, ExpressionBuilder(self.rng, variables)
        fields = {
            "new": self.make_name("helper" if mutation.helper else "tmp"),
            "index": self.make_name("k"),
            "new_type": choose_value(f"{UNSIGNED_TYPES};{SIGNED_TYPES}", rng),
            "variable": builder.choose_variable().name,
            "condition": builder.make_condition(),
            "constant": str(rng.choice([0, 1, 1, 2, 3, 8, 50])),
            "mask": rng.choice(MASKS),
        }
        types = fields["new_type"]
        if mutable := [variable for variable in variables if variable.is_mutable]:
            target = rng.choice(mutable)
            others = [item for item in mutable if item.type_name == target.type_name]
            fields["target"], fields["target_type"] = target.name, target.type_name
            fields["other"] = rng.choice(others).name
            types = target.type_name if "{target}" in mutation.code else types
        fields["wide_type"] = "uint64_t" if "64" in types else "uint32_t"
        fields["value"] = builder.make_value(types)
        fields["value2"] = builder.make_value(types)
        return fields

    def make_mutation(self, variables: list[Variable]) -> list[str]:
        has_target = any(variable.is_mutable for variable in variables)
        usable = [
            mutation
            for mutation in MUTATIONS.values()
            if has_target or "{target" not in mutation.code
        ]
        [mutation] = self.rng.choices(usable, [item.weight for item in usable])
        fields = self.make_fields(mutation, variables)

        def expand_code(code: str) -> list[str]:
            text = textwrap.dedent(code).strip().format(**fields)
            return expand_template(text, self.rng)

        self.helper_lines += expand_code(mutation.helper)
        return expand_code(mutation.code)

    def make_observation(self, variables: list[Variable]) -> list[str]:
        builder, choice = ExpressionBuilder(self.rng, variables), self.rng.random()
        if choice < 0.15:
            return [f"if ({builder.make_condition()}) {{", "  observe();", "}"]
        if choice < 0.35 and variables:
            return [f"consume({builder.choose_variable().name});"]
        return ["observe();"]

    def make_insertion(self, has_labels: bool) -> list[str]:
        """Returns the lines to insert before a statement, and enters them in scope."""
        lines: list[str] = []
        variables = self.scopes.get_variables()
        if variables and self.rng.random() < self.mutation_rate:
            lines += self.make_mutation(variables)
        may_observe = self.observes_in_loops or not self.scopes.is_in_loop()
        if may_observe and self.rng.random() < self.observation_rate:
            lines += self.make_observation(variables)
        # A jump to a label must not bypass a declaration.
        may_be_bypassed = has_labels or self.scopes.blocks[-1].kind == "switch"
        if may_be_bypassed and any(re.match(r"u?int\d+_t ", line) for line in lines):
            lines = ["{", *(f"  {line}" for line in lines), "}"]
        for line in lines:
            self.scopes.process_line(line.strip())
        return lines

    def mutate_lines(self, lines: list[str]) -> list[str]:
        """Returns the mutated template, whose helpers are added to `helper_lines`."""
        output, has_labels = [], False
        for line in lines:
            code = line.strip()
            if self.scopes.get_function_blocks() and STATEMENT_START.match(code):
                has_labels |= code.startswith("goto ")
                inserted = self.make_insertion(has_labels)
                if code.split()[0] in LOOP_KEYWORDS and self.rng.random() < 0.15:
                    inserted.append(f"#pragma clang loop {self.rng.choice(LOOP_HINTS)}")
                indentation = line.removesuffix(line.lstrip())
                output += [indentation + text for text in inserted]
            self.scopes.process_line(code)
            if code.endswith("{") and self.scopes.blocks[-1].kind == "function":
                self.choose_function_rates()
            has_labels &= bool(self.scopes.blocks)
            output.append(line)
        return output
