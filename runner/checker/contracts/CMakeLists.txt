lockstep_component(contracts HOT LIBRARIES doctest::doctest)
# It alone needs a venue, which the tests of the rest do without.
set_source_files_properties(player.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
