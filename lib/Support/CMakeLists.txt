# File input and output for the programs in libexec. It is not installed.
add_library(SalvorSupport STATIC
  Input.cpp
  Output.cpp
)
target_precompile_headers(SalvorSupport REUSE_FROM SalvorPrecompiled)
