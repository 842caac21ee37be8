salvor_add_library(SalvorKeepVariables
  SOURCES
  Expansions.cpp
  FakeUses.cpp
  KeepVariables.cpp
  LiveRangeExtension.cpp
  Liveness.cpp
  Members.cpp
  RequiredValues.cpp
  Selection.cpp
  Slots.cpp
  StackDepth.cpp
  Subject.cpp
  Webs.cpp
  DEPENDS SalvorCodeGen
)
