salvor_add_library(SalvorUpdate EXPORTED
  SOURCES
  Cloning.cpp
  Extraction.cpp
  Joins.cpp
  Locations.cpp
  Motion.cpp
  PathMerger.cpp
  Reaching.cpp
  RecordEditor.cpp
  Salvage.cpp
  Scopes.cpp
  Substitution.cpp
  VariableValues.cpp
  DEPENDS SalvorDwarf
)
