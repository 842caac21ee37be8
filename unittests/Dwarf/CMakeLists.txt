add_library(SalvorInterpreter STATIC Interpreter.cpp Machine.cpp)
target_link_libraries(SalvorInterpreter PUBLIC SalvorDwarf SalvorRandomIR)
target_precompile_headers(SalvorInterpreter REUSE_FROM SalvorPrecompiled)

salvor_add_unittest(DwarfTests
  SOURCES
  LoweringTest.cpp
  RecordsTest.cpp
  DEPENDS SalvorInterpreter
)

# Writes the program that test/Dwarf/random-terms.test runs under debuggers.
add_executable(term-sample SampleProgram.cpp WriteSample.cpp)
target_link_libraries(term-sample PRIVATE SalvorInterpreter LLVM)
target_precompile_headers(term-sample REUSE_FROM SalvorPrecompiled)
add_dependencies(test-depends term-sample)
