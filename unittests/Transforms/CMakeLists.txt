salvor_add_unittest(TransformsTests
  SOURCES
  CloningTest.cpp
  ExtractRegionTest.cpp
  RandomProgram.cpp
  DEPENDS SalvorTransforms
)
