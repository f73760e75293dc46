lockstep_component(checking LIBRARIES pugixml::pugixml)

if(BUILD_TESTING)
  add_dependencies(checking_test lockstep-host)
endif()
