lockstep_component(authoring)

if(BUILD_TESTING AND NOT WIN32)
  add_dependencies(authoring_test programs)
  add_test(NAME course_text COMMAND lockstep verify --static)
  add_test(NAME whole_course COMMAND lockstep verify)
  set_tests_properties(whole_course PROPERTIES TIMEOUT 3600 RUN_SERIAL TRUE)
endif()
