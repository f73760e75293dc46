lockstep_component(platform LIBRARIES Threads::Threads)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOCKSTEP_VERSION=\"${PROJECT_VERSION}\"")

# How a program in the build tree finds the checkout. An installed one holds no such path.
file(WRITE "${PROJECT_BINARY_DIR}/lockstep-source.txt" "${PROJECT_SOURCE_DIR}\n")

if(BUILD_TESTING)
  add_executable(puppet fixtures/puppet.cpp)
  set_target_properties(puppet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(puppet PRIVATE lockstep_platform)
  lockstep_optimise(puppet -O0)
  add_dependencies(platform_test puppet)
endif()
