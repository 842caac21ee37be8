"""Runs a program to each stop and evaluates its expressions, inside the debugger."""

from debugharness.interface import Breakpoint, CommandError, Debugger
from debugharness.values import Scalar

from .script import Expectation, Stop, Trigger

#: The flattened value of an expression, or the debugger's error.
Reading = list[Scalar] | CommandError
#: A reading for each expectation, keyed by the line of each stop that was reached.
Results = dict[int, list[Reading]]


def _evaluate_expectation(debugger: Debugger, expectation: Expectation) -> Reading:
    frames = list(debugger.iterate_frames())
    if expectation.frame >= len(frames):
        return CommandError("no such frame")
    frame = frames[expectation.frame]
    if expectation.expression == "$function":
        return [frame.get_function_name().split("(")[0]]
    if expectation.expression == "$line":
        return [frame.get_line()]
    try:
        return frame.evaluate_expression(expectation.expression)
    except CommandError as error:
        return error


def visit_stops(
    debugger: Debugger,
    program: str,
    source: str,
    stops: list[Stop],
    offsets: dict[str, list[int]],
) -> Results:
    """`offsets` has the addresses of `call` and `inside`, relative to observe()."""

    def set_breakpoints(trigger: Trigger) -> list[Breakpoint]:
        if isinstance(trigger, int):
            return [debugger.break_at_line(source, trigger)]
        return [
            debugger.break_at_address(debugger.get_symbol_address("observe") + offset)
            for offset in offsets[trigger]
        ]

    debugger.start_program(program)
    triggers = dict.fromkeys(stop.trigger for stop in stops)
    breakpoints = {trigger: set_breakpoints(trigger) for trigger in triggers}
    results: Results = {}
    while len(results) < len(stops) and debugger.resume_program():
        # Entering an inlined frame cannot be undone, so those stops come last.
        for stop in sorted(stops, key=lambda stop: stop.trigger == "call"):
            hit_count = sum(each.get_hit_count() for each in breakpoints[stop.trigger])
            if hit_count != stop.hit or stop.line in results:
                continue
            if stop.trigger == "call":
                debugger.enter_inlined_frames()
            results[stop.line] = [
                _evaluate_expectation(debugger, expectation)
                for expectation in stop.expectations
            ]
    return results
