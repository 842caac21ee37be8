# The meter judges the library, so it shares no code with it.
add_executable(salvor-meter
  meter/Calls.cpp
  meter/Changes.cpp
  meter/Main.cpp
  meter/Reaching.cpp
)
target_link_libraries(salvor-meter PRIVATE LLVM)
target_precompile_headers(salvor-meter REUSE_FROM SalvorPrecompiled)
add_dependencies(test-depends salvor-meter)
