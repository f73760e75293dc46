lockstep_folder_sources(sources tests)
lockstep_folder_uses(uses)
add_executable(lockstep-host ${sources})
# A guest's imports and a plug-in's calls are bound to the host's own symbols.
set_target_properties(lockstep-host PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(lockstep-host PRIVATE ${uses} doctest::doctest ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_options(lockstep-host PRIVATE -Wl,--export-all-symbols)
  # Otherwise doctest declares DebugBreak, and not as the model does.
  target_compile_options(lockstep-host PRIVATE "-DDOCTEST_BREAK_INTO_DEBUGGER()=")
endif()
lockstep_optimise(lockstep-host -O1)
lockstep_unite(lockstep-host)
# It configures doctest, so no other file may include the header before it does.
set_source_files_properties(doctest_implementation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(BUILD_TESTING)
  lockstep_test(search race_test.cpp search_test.cpp schedule_text.cpp
    fixtures/generated_program.cpp fixtures/operations.cpp)
  target_link_libraries(search_test PRIVATE
    lockstep_strategies lockstep_memory lockstep_sync lockstep_libc lockstep_posix lockstep_win32)
  add_test(NAME search-full COMMAND search_test --test-suite=full)
  set_tests_properties(search-full PROPERTIES LABELS full)
endif()
