# gdb trusts entry values only if it can follow a function's tail calls, which
# requires that Salvor has compiled the callee and that it is not interposable.
set(observe_source "${CMAKE_CURRENT_SOURCE_DIR}/Inputs/observe.c")
add_custom_command(OUTPUT observe.o
  COMMAND salvor cc -O2 -g -fPIC -fno-semantic-interposition
    -c "${observe_source}" -o observe.o
  DEPENDS salvor SalvorPlugin "${observe_source}" VERBATIM)
add_custom_target(SalvorObserve DEPENDS observe.o)

configure_file(lit.site.cfg.py.in lit.site.cfg.py.in @ONLY)
file(GENERATE OUTPUT lit.site.cfg.py
  INPUT "${CMAKE_CURRENT_BINARY_DIR}/lit.site.cfg.py.in")

# Everything that the tests run. salvor_add_unittest adds to it.
add_custom_target(test-depends)
add_dependencies(test-depends salvor SalvorPlugin SalvorObserve)
add_dependencies(test-depends salvor-audit salvor-check salvor-reattach)

add_subdirectory(Inputs/Without)
add_subdirectory(tools/corrupt)

add_library(check-faults MODULE Check/Inputs/Faults.cpp)
target_precompile_headers(check-faults REUSE_FROM SalvorPrecompiled)
set_target_properties(check-faults PROPERTIES PREFIX "" DEFINE_SYMBOL ""
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
add_dependencies(test-depends check-faults)
