"""Finds the instructions at which `call` and `inside` stop."""

import re
import subprocess

_FUNCTION = re.compile(r"^([0-9a-f]+) <observe>:$", re.MULTILINE)
_CALL = re.compile(r"^ *([0-9a-f]+):\s+(?:callq|jmp|bl?x?)\s.*<observe>$", re.MULTILINE)
_RETURN = re.compile(r"^ *([0-9a-f]+):\s+(?:retq?|bx\s+lr)\b", re.MULTILINE)


def find_offsets(program: str) -> dict[str, list[int]]:
    """Returns each trigger's addresses, as offsets from observe().

    Offsets hold wherever the program is loaded.
    """
    listing = subprocess.check_output(
        ["llvm-objdump", "--disassemble", "--no-show-raw-insn", program], text=True
    )
    function = _FUNCTION.search(listing)
    if not function:
        return {"call": [], "inside": []}
    addresses = {
        "call": _CALL.findall(listing),
        "inside": _RETURN.findall(listing, function.end())[:1],
    }
    return {
        trigger: [int(address, 16) - int(function[1], 16) for address in found]
        for trigger, found in addresses.items()
    }
