lockstep_component(contracts HOT LIBRARIES doctest::doctest)
