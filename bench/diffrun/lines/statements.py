"""Finds the source lines that hold exactly one statement without a call.

The reference executes the first instruction of such a line once for each execution
of the statement, and before any of its effects. That does not hold for a loop header.
"""

import hashlib
import re

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL
)
BRANCH_HEADER = re.compile(r"(?:if|switch) ?(\([^;{}]*\))(?: \{)?")
SIMPLE_STATEMENT = re.compile(
    r"(?!(?:if|else|for|while|do|switch|case|default)\b|\w+:(?!:))[^;{}][^;]*;"
)
CALL = re.compile(
    r"\b(?!return\b|sizeof\b)\w+>?\("  # f(x) and f<T>(x)
    r"|\]\(|\(\*\w+\)\("  # table[i](x) and (*pointer)(x)
    r"|\b(?:new|delete|throw|co_\w+)\b"
)


def strip_comments_and_literals(text: str) -> list[str]:
    """Returns the lines of `text`, with 0 in place of each literal."""

    def replace_token(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n") if match[0][0] == "/" else "0"

    return COMMENT_OR_LITERAL.sub(replace_token, text).split("\n")


def is_call_free_statement(code: str) -> bool:
    if header := BRANCH_HEADER.fullmatch(code):
        code = header[1]
    elif not SIMPLE_STATEMENT.fullmatch(code):
        return False
    is_balanced = all(code.count(p[0]) == code.count(p[1]) for p in ("()", "{}"))
    return is_balanced and not CALL.search(code)


def find_statement_lines(text: str) -> dict[int, str]:
    """Returns the code of each eligible line by its number."""
    statements, is_continuation = {}, False
    for number, line in enumerate(strip_comments_and_literals(text), start=1):
        code = line.strip()
        if not code or code.startswith("#"):
            continue
        if line[0].isspace() and not is_continuation and is_call_free_statement(code):
            statements[number] = code
        is_header = code.endswith(")") and re.match(r"(if|for|while)\b", code)
        is_continuation = not (is_header or code.endswith((";", "{", "}", ":", "else")))
    return statements


def rank_statement_lines(text: str, input_number: int) -> list[int]:
    """Returns the eligible lines in a pseudo-random order.

    The order depends on the code and not on the line number, so a line stays in the
    sample while the reducer removes other lines.
    """
    statements = find_statement_lines(text)

    def get_rank(line: int) -> bytes:
        return hashlib.sha256(f"{input_number} {statements[line]}".encode()).digest()

    return sorted(statements, key=get_rank)
