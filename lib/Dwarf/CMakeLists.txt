salvor_add_library(SalvorDwarf EXPORTED
  SOURCES
  FloatLowering.cpp
  Location.cpp
  Procedures.cpp
  ReadExpression.cpp
  Split.cpp
  Types.cpp
  ValueLowering.cpp
  WriteExpression.cpp
  DEPENDS SalvorTerm
)
