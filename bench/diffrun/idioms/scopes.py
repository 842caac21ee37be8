"""Tracks the blocks and integer variables while a template is read line by line."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

#: Precedes the name in the declaration of a variable that may take any value.
MUTABLE_MARKER = "@"
INTEGER_DECLARATION = re.compile(
    r"\b(u?int\d+_t|int|unsigned|long|short|size_t|char) (@?)(\w+)(?= =|[,)]| :)"
)
FUNCTION_HEADER = re.compile(r"(?:\w[ *&>]+\w+|\])\(.*\)(?: const)?(?: override)? \{$")
CONTROL_KEYWORD = re.compile(
    r"(?:\} )?(?:else )?(if|else|for|while|do|switch|try|catch)\b"
)
LOOP_KEYWORDS = ("for", "while", "do")


class Variable(NamedTuple):
    name: str
    type_name: str
    is_mutable: bool


@dataclass
class Block:
    #: A control keyword, `function`, `compound`, or `opaque` if it is not mutated.
    kind: str
    variables: list[Variable] = field(default_factory=list)


class ScopeTracker:
    """Relies on one statement for each line, and braces around every body."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []

    def get_function_blocks(self) -> list[Block]:
        """Returns the open blocks of the innermost function, if it can be mutated."""
        for index, block in reversed(list(enumerate(self.blocks))):
            if block.kind == "function":
                return self.blocks[index:]
        return []

    def get_variables(self) -> list[Variable]:
        blocks = self.get_function_blocks()
        return [variable for block in blocks for variable in block.variables]

    def is_in_loop(self) -> bool:
        return any(block.kind in LOOP_KEYWORDS for block in self.get_function_blocks())

    def classify_block(self, header: str) -> str:
        if keyword := CONTROL_KEYWORD.match(header):
            return keyword[1]
        if FUNCTION_HEADER.search(header):
            return "function"
        return "compound" if self.get_function_blocks() else "opaque"

    def process_line(self, code: str) -> None:
        """Updates the scopes for `code`, which is a line without its indentation."""
        if code.startswith("}"):
            self.blocks.pop()
        if code.endswith("{"):
            self.blocks.append(Block(self.classify_block(code)))
        if not self.get_function_blocks():
            return
        for match in INTEGER_DECLARATION.finditer(code):
            # The parameters of a one-line lambda are not in scope after it.
            if code.endswith("{") or match.start() <= len("const "):
                variable = Variable(match[3], match[1], bool(match[2]))
                self.blocks[-1].variables.append(variable)
