lockstep_component(checking)

if(BUILD_TESTING)
  add_dependencies(checking_test lockstep-host)
endif()
