# What every test program links: doctest's main, and where to find the checkout and the build.
if(BUILD_TESTING)
  lockstep_component(testing LIBRARIES doctest::doctest)
  set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS
    "LOCKSTEP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LOCKSTEP_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
endif()
