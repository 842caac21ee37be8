add_subdirectory(Term)
add_subdirectory(Dwarf)
add_subdirectory(Update)
add_subdirectory(Transforms)
add_subdirectory(Analysis)
add_subdirectory(SourceModel)
add_subdirectory(Equivalence)
add_subdirectory(DwarfEmitter)
add_subdirectory(CodeGen)
add_subdirectory(KeepVariables)
add_subdirectory(LTO)
add_subdirectory(Plugin)
add_subdirectory(Support)
add_subdirectory(Audit)
add_subdirectory(Check)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS *.h *.cpp)
set(layer_script "${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake")
add_custom_command(OUTPUT layers.stamp
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY_DIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}"
          -P "${layer_script}"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.stamp
  DEPENDS ${library_files} "${layer_script}"
  COMMENT "Checking the direction of includes"
  VERBATIM)
add_custom_target(SalvorLayers DEPENDS layers.stamp)
add_dependencies(SalvorPlugin SalvorLayers)
