lockstep_component(examples)

# Each benchmark checks its own results, so one repetition shows that it builds and works.
if(BUILD_TESTING)
  file(GLOB benchmarks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/code/bench/*.cpp")
  foreach(benchmark IN LISTS benchmarks)
    cmake_path(GET benchmark STEM name)
    string(REPLACE "_" "-" example "${name}")
    add_test(NAME bench-${example} COMMAND lockstep bench ${example} --repetitions 1)
    set_tests_properties(bench-${example} PROPERTIES LABELS full)
  endforeach()
  add_test(NAME bench-mine COMMAND lockstep bench thread-pool --repetitions 1 --submission
                                   "${PROJECT_SOURCE_DIR}/solutions/vista-pool/vista_pool.c")
  set_tests_properties(bench-mine PROPERTIES LABELS full)
endif()
