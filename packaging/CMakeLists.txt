# The installed tree and the packages. platform/installation.cpp finds its way through this layout from
# the program's own path, so the folders' names are fixed and the tree can be moved.
set(data share/lockstep)

install(TARGETS lockstep DESTINATION bin)
install(PROGRAMS $<TARGET_FILE:lockstep-host> DESTINATION libexec/lockstep)

foreach(folder IN ITEMS modules code exercises solutions docs)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION ${data})
endforeach()

# The source goes too: guests are built from parts of it, and `export` bundles it for an autograder.
foreach(folder IN ITEMS cmake runner)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION ${data}
          PATTERN fixtures EXCLUDE PATTERN "*_test.cpp" EXCLUDE)
endforeach()
install(FILES ../CMakeLists.txt ../CONTRIBUTING.md ../LICENSE ../README.md DESTINATION ${data} OPTIONAL)

# An exercise's checks are compiled on the user's machine, against the doctest that the host holds.
install(FILES "${LOCKSTEP_DOCTEST_HEADER}" DESTINATION ${data}/runner/checker/api/doctest)

if(WIN32)
  enable_language(RC)
  add_library(lockstep_manifest OBJECT windows/lockstep.rc)
  target_link_libraries(lockstep PRIVATE lockstep_manifest)
  target_link_libraries(lockstep-host PRIVATE lockstep_manifest)
  install(FILES completions/lockstep.ps1 DESTINATION ${data} RENAME completion.ps1)
  set(CPACK_GENERATOR ZIP)
  include(CheckSymbolExists)
  check_symbol_exists(_UCRT stdio.h LOCKSTEP_USES_UCRT)
  if(LOCKSTEP_USES_UCRT)
    set(c_library -ucrt)
  endif()
else()
  add_custom_command(OUTPUT lockstep.1
    COMMAND lockstep __manual "${CMAKE_CURRENT_SOURCE_DIR}/lockstep.1.in" lockstep.1
    DEPENDS lockstep lockstep.1.in VERBATIM)
  add_custom_target(manual DEPENDS lockstep.1)
  add_dependencies(programs manual)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/lockstep.1" DESTINATION share/man/man1)
  install(FILES completions/lockstep.bash DESTINATION share/bash-completion/completions RENAME lockstep)
  install(FILES completions/lockstep.zsh DESTINATION share/zsh/vendor-completions RENAME _lockstep)
  install(FILES completions/lockstep.fish DESTINATION share/fish/vendor_completions.d)
  install(FILES ../LICENSE DESTINATION share/doc/lockstep RENAME copyright)
  set(CPACK_GENERATOR DEB TGZ)
endif()

if(on_aarch64)
  set(processor aarch64)
else()
  set(processor x86_64)
  set(real_runs ", g++-mingw-w64-x86-64-posix, wine, wine64")
endif()
string(TOLOWER "lockstep-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${processor}${c_library}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Lockstep authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbook that teaches Win32 concurrency beside C++17")
set(CPACK_PACKAGE_DESCRIPTION "Lockstep runs Win32 examples beside their portable twins, and grades
exercises by running them under thousands of schedules.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11), binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, libtomlplusplus-dev${real_runs}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gdb)
include(CPack)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
