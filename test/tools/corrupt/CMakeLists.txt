add_library(SalvorMutator OBJECT Mutator.cpp)
target_precompile_headers(SalvorMutator REUSE_FROM SalvorPrecompiled)

add_library(corrupt-records MODULE CorruptRecords.cpp)
add_library(corrupt-machine MODULE CorruptMachine.cpp)
foreach(plugin corrupt-records corrupt-machine)
  target_link_libraries(${plugin} SalvorMutator)
  target_precompile_headers(${plugin} REUSE_FROM SalvorPrecompiled)
  set_target_properties(${plugin} PROPERTIES PREFIX "" DEFINE_SYMBOL ""
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
  add_dependencies(test-depends ${plugin})
endforeach()
