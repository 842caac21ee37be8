"""Records the frames at chosen calls of observe(), inside gdb."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from .trace import INPUT_VARIABLE, Frame, Stop, Trace
from .variables import VariableReader

if TYPE_CHECKING:
    from debugharness.gdb_backend import GdbDebugger, GdbFrame

SETTINGS = [
    # To take the address of a constant array, gdb would call the program's malloc.
    "may-call-functions off",
    # Reading the dynamic linker's debug info would take most of the time of a run.
    "debug-file-directory",
    "print frame-arguments none",
    "print frame-info short-location",
]


def read_frames(
    frames: Iterable[GdbFrame], is_reference: bool, includes_callers: bool
) -> list[Frame]:
    """Reads `frames` up to the first concrete one, and optionally its callers.

    In the reference build, omits locals whose declaration has not completed.
    """
    records = []
    for frame in frames:
        if (function := frame.get_subprogram_name()) is None:
            break
        line, variables = frame.get_line(), {}
        for variable in frame.iterate_variables():
            is_declared = variable.is_parameter or variable.declaration_line < line
            if (is_declared or not is_reference) and not variable.name.startswith("__"):
                key = f"{variable.name}:{variable.declaration_line}"
                reader = VariableReader(variable, frame, is_reference)
                variables[key] = reader.read_variable()
        records.append(Frame(function=function, line=line, variables=variables))
        if not includes_callers and not frame.is_inlined():
            break
    return records


def read_call_view(debugger: GdbDebugger) -> list[Frame]:
    """Temporarily undoes the call of observe(), unless it was a tail call."""
    evaluate_integer = debugger.evaluate_integer
    program_counter, stack_pointer = evaluate_integer("$pc"), evaluate_integer("$sp")
    architecture = debugger.get_architecture_name()
    if architecture == "aarch64":
        call_address, pushed_size = evaluate_integer("$x30") - 4, 0
    elif architecture.startswith("arm"):
        call_address, pushed_size = (evaluate_integer("$lr") & ~1) - 4, 0
    else:
        call_address, pushed_size = evaluate_integer("*(long *)$sp") - 5, 8
    if not debugger.disassemble_instruction(call_address).endswith("<observe>"):
        return []
    debugger.write_register("pc", call_address)
    debugger.write_register("sp", stack_pointer + pushed_size)
    frames = debugger.iterate_frames()
    records = read_frames(frames, is_reference=False, includes_callers=False)
    debugger.write_register("pc", program_counter)
    debugger.write_register("sp", stack_pointer)
    return records


def continue_to_trap(debugger: GdbDebugger) -> bool:
    """Resumes the program, and returns whether it has stopped in observe()."""
    return (
        debugger.resume_program()
        and debugger.get_innermost_frame().get_function_name() == "observe"
    )


def record_trace(
    debugger: GdbDebugger,
    program: str,
    input_number: int,
    call_numbers: list[int],
    is_reference: bool,
) -> Trace:
    debugger.start_program(program, environment={INPUT_VARIABLE: str(input_number)})
    extents = debugger.get_global_extents()
    trace = Trace(input_number=input_number, globals=extents, stops=[])
    for previous, number in zip([0, *call_numbers], call_numbers):
        debugger.run_command(f"set var *(int *)&countdown = {number - previous}")
        if not continue_to_trap(debugger):
            break
        views = {"call": [] if is_reference else read_call_view(debugger)}
        continue_to_trap(debugger)
        checksum = debugger.evaluate_integer("*(int *)&consumed_checksum")
        callers = islice(debugger.iterate_frames(), 1, None)
        views["inside"] = read_frames(callers, is_reference, includes_callers=True)
        trace["stops"].append(Stop(call_number=number, checksum=checksum, views=views))
    debugger.kill_program()
    return trace


def record_inputs(
    debugger: GdbDebugger,
    program: str,
    calls_by_input: dict[int, list[int]],
    is_reference: bool,
) -> list[Trace]:
    """Returns a trace of `program` for each input."""
    for setting in SETTINGS:
        debugger.run_command(f"set {setting}")
    return [
        record_trace(debugger, program, input_number, call_numbers, is_reference)
        for input_number, call_numbers in calls_by_input.items()
    ]
