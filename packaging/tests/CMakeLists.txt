# lockstep_shell_test(NAME SCRIPT [FULL] [ARGUMENT...])
function(lockstep_shell_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg FULL "" "")
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
           "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${LOCKSTEP_TEST_ENVIRONMENT}" TIMEOUT 7200)
  if(arg_FULL)
    set_tests_properties(${name} PROPERTIES LABELS full)
  endif()
endfunction()

if(NOT WIN32)
  lockstep_shell_test(install-deb deb_test.sh)
  lockstep_shell_test(install-from-clone clone_test.sh FULL)
  lockstep_shell_test(exports export_test.sh FULL)
  foreach(version IN ITEMS 11 12 14 newest)
    lockstep_shell_test(gcc-${version} compiler_test.sh FULL ${version})
  endforeach()
  lockstep_shell_test(gcc-gnu2 gnu2_test.sh FULL)
  lockstep_shell_test(aarch64 aarch64_test.sh FULL)
  lockstep_shell_test(ucrt ucrt_test.sh FULL)
  lockstep_shell_test(debian-13 distribution_test.sh FULL trixie)
elseif(CMAKE_CROSSCOMPILING)
  foreach(name IN ITEMS relay mock_msvc)
    add_executable(${name} ${name}_windows.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_link_libraries(${name} PRIVATE lockstep_platform)
    target_link_options(${name} PRIVATE -s)
  endforeach()
  foreach(tool IN ITEMS addr2line g++ gcc nm)
    add_custom_command(TARGET relay POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy
                       $<TARGET_FILE:relay> "${PROJECT_BINARY_DIR}/tests/relays/${tool}.exe")
  endforeach()

  if(mingw MATCHES ucrt) # The relays know the tools by the names of the msvcrt ones.
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tests/relays/cross")
    foreach(name IN ITEMS addr2line g++-posix gcc-posix nm)
      string(REPLACE -posix "" tool ${name})
      file(CREATE_LINK "/usr/bin/${mingw}-${tool}"
           "${PROJECT_BINARY_DIR}/tests/relays/cross/x86_64-w64-mingw32-${name}" SYMBOLIC)
    endforeach()
  endif()

  set(LOCKSTEP_LINUX_PROGRAM "${PROJECT_SOURCE_DIR}/build/lockstep" CACHE FILEPATH
      "The Linux build whose verdicts the Windows one must repeat")
  lockstep_shell_test(windows-zip zip_test.sh "${LOCKSTEP_LINUX_PROGRAM}" --programs)

  # The other folders' tests drive a compiler, a shell or a sandbox; windows-zip stands for them.
  add_custom_target(wine-tests)
  add_dependencies(wine-tests programs relay mock_msvc)
  foreach(name IN ITEMS base course guest platform protocol source text toolchain)
    add_dependencies(wine-tests ${name}_test)
  endforeach()
endif()
