salvor_add_unittest(UpdateTests
  SOURCES
  LocationsTest.cpp
  RecordsTest.cpp
  SalvageTest.cpp
  StackMachine.cpp
  DEPENDS SalvorUpdate
)
