salvor_add_library(SalvorTerm EXPORTED
  SOURCES
  BitBlasting.cpp
  DecisionDiagram.cpp
  Equality.cpp
  Evaluate.cpp
  Halves.cpp
  Invert.cpp
  Lift.cpp
  Limbs.cpp
  Resize.cpp
  Simplify.cpp
  Term.cpp
)
