if(NOT BUILD_TESTING OR WIN32)
  return()
endif()

lockstep_folder_sources(sources tests)
lockstep_folder_uses(uses)
add_executable(lockstep-benchmark ${sources})
target_link_libraries(lockstep-benchmark PRIVATE lockstep_options ${uses})
lockstep_optimise(lockstep-benchmark -O0)
add_dependencies(lockstep-benchmark programs)
add_custom_target(bench COMMAND lockstep-benchmark USES_TERMINAL)

lockstep_test(benchmark ${tests} mutants.cpp)
target_link_libraries(benchmark_test PRIVATE ${uses})
