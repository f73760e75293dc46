lockstep_folder_sources(sources tests)
lockstep_folder_uses(uses)
add_executable(lockstep ${sources})
target_link_libraries(lockstep PRIVATE lockstep_options ${uses} CLI11::CLI11)
lockstep_optimise(lockstep -Og)
lockstep_unite(lockstep)

# These tests run the built program, as a user would.
if(BUILD_TESTING AND tests)
  lockstep_test(cli ${tests})
  target_link_libraries(cli_test PRIVATE ${uses})
  add_dependencies(cli_test programs)
endif()
