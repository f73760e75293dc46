add_library(lockstep_api INTERFACE) # only headers

file(GLOB component_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(component_list IN LISTS component_lists)
  cmake_path(GET component_list PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
