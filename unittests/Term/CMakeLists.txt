add_library(SalvorRandomIR STATIC RandomIR.cpp)
target_link_libraries(SalvorRandomIR PUBLIC SalvorTerm)
target_precompile_headers(SalvorRandomIR REUSE_FROM SalvorPrecompiled)

salvor_add_unittest(TermTests
  SOURCES
  EqualityTest.cpp
  PropertyTest.cpp
  SimplifyTest.cpp
  DEPENDS SalvorRandomIR
)
