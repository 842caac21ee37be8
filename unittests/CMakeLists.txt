configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

include_directories(.)

# Each folder here tests the component of the same name.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
