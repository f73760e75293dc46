if(NOT BUILD_TESTING OR WIN32)
  return()
endif()

lockstep_folder_sources(sources tests)
add_executable(lockstep-benchmark ${sources})
target_link_libraries(lockstep-benchmark PRIVATE lockstep_options lockstep_reports)
add_dependencies(lockstep-benchmark programs)
add_custom_target(bench COMMAND lockstep-benchmark USES_TERMINAL)

lockstep_test(benchmark ${tests} mutants.cpp)
