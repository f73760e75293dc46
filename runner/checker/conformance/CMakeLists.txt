# Only tests: they hold the model to the real thing, and the manual to the model.
if(BUILD_TESTING AND NOT WIN32)
  lockstep_folder_sources(sources tests)
  lockstep_folder_uses(uses)
  lockstep_test(conformance ${sources} ${tests})
  target_link_libraries(conformance_test PRIVATE ${uses})
  add_dependencies(conformance_test programs)
endif()
