# Fails if a file under lib/ includes a header of a higher layer.
#
#   cmake -DLIBRARY_DIRECTORY=lib -P CheckLayers.cmake

# From the bottom up. A directory may include itself and those before it.
set(layers
  Support Term Dwarf Update Transforms Analysis SourceModel Equivalence
  DwarfEmitter CodeGen/Analysis CodeGen/Target CodeGen/LocationSolver
  CodeGen/ValueMapping CodeGen/LineTable CodeGen/Locations KeepVariables LTO
  Check Audit Plugin)

# Sets `result` to the index of the layer of `path`, or to -1.
function(find_layer path result)
  string(REGEX MATCH "^(CodeGen/)?[^/]+" directory "${path}")
  list(FIND layers "${directory}" index)
  set(${result} ${index} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE "${LIBRARY_DIRECTORY}"
  "${LIBRARY_DIRECTORY}/*.h" "${LIBRARY_DIRECTORY}/*.cpp")
foreach(file IN LISTS files)
  find_layer("${file}" own_layer)
  if(own_layer EQUAL -1)
    message(SEND_ERROR "${file} is in no layer of CheckLayers.cmake")
    continue()
  endif()
  file(STRINGS "${LIBRARY_DIRECTORY}/${file}" includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"(salvor/)?([^\"]+)\".*" "\\2")
  foreach(header IN LISTS includes)
    find_layer("${header}" included_layer)
    if(included_layer GREATER own_layer)
      message(SEND_ERROR "${file} includes ${header}, of a higher layer")
    endif()
  endforeach()
endforeach()
