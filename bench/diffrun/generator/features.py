"""The features that can be selected on the command line, by kind of program."""

from . import control_flow, cxx_language, cxx_library, memory
from .writer import Emitter, Statement


def make_feature(emit: Emitter, is_opaque: bool = False) -> Statement:
    return Statement(emit, is_opaque=is_opaque, is_compound=True)


COMMON_FEATURES = {
    "arrays": make_feature(memory.emit_array),
    "constant-loops": make_feature(control_flow.emit_constant_outer_loop),
    "goto": make_feature(control_flow.emit_goto),
    "lazy-init": make_feature(control_flow.emit_lazy_initialization, is_opaque=True),
    "macros": make_feature(control_flow.emit_macro),
    "out-parameters": make_feature(memory.emit_output_call),
    "rare-constants": make_feature(control_flow.emit_rare_comparison, is_opaque=True),
    "recursion": make_feature(control_flow.emit_recursion, is_opaque=True),
    "struct-copies": make_feature(memory.emit_struct_copy),
    "unions": make_feature(memory.emit_union),
    "wrapping-counters": make_feature(control_flow.emit_wrapping_counter),
}

# C++ has no variable-length arrays, and its longjmp must not skip a destructor.
C_FEATURES = COMMON_FEATURES | {
    "setjmp": make_feature(control_flow.emit_setjmp, is_opaque=True),
    "vlas": make_feature(memory.emit_vla),
}

CXX_FEATURES = COMMON_FEATURES | {
    "bindings": make_feature(cxx_language.emit_structured_binding),
    "classes": make_feature(cxx_language.emit_class),
    "coroutines": make_feature(cxx_language.emit_coroutine, is_opaque=True),
    "lambdas": make_feature(cxx_language.emit_lambda),
    "references": make_feature(cxx_language.emit_reference),
    "scope-guards": make_feature(cxx_language.emit_scope_guard),
    "std-array": make_feature(cxx_library.emit_std_array),
    "std-map": make_feature(cxx_library.emit_map),
    "std-optional": make_feature(cxx_library.emit_optional),
    "std-string": make_feature(cxx_library.emit_string),
    "std-tuple": make_feature(cxx_library.emit_tuple),
    "std-vector": make_feature(cxx_library.emit_vector),
}

FEATURE_NAMES = sorted(C_FEATURES | CXX_FEATURES)
