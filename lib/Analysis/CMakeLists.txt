salvor_add_library(SalvorAnalysis
  SOURCES
  GatingFunction.cpp
  Graph.cpp
  PrintOptions.cpp
  SSAVariable.cpp
  TailCalls.cpp
  DEPENDS SalvorDwarf
)
