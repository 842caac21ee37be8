salvor_add_library(SalvorLTO
  SOURCES
  Archive.cpp
  FunctionSummaries.cpp
  Records.cpp
  Serialization.cpp
  Symbols.cpp
  DEPENDS SalvorKeepVariables
)
