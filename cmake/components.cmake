# How a folder of runner/ becomes a target.

add_library(lockstep_options INTERFACE)
target_include_directories(lockstep_options INTERFACE "${PROJECT_SOURCE_DIR}/runner")
target_compile_options(lockstep_options INTERFACE -Wall -Wextra -Werror)
if(WIN32)
  target_compile_definitions(lockstep_options INTERFACE NOMINMAX)
  # GCC checks formats against Microsoft's old printf, though C++ gets MinGW's own, which is C99's.
  target_compile_options(lockstep_options INTERFACE -Wno-format)
  target_link_options(lockstep_options INTERFACE -static) # so that it needs none of MinGW's DLLs
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_AR AND CMAKE_CXX_COMPILER_RANLIB AND NOT WIN32)
  set(can_optimise_whole_programs ON)
  # Only the compiler's own archiver is sure to read such objects.
  set(CMAKE_AR "${CMAKE_CXX_COMPILER_AR}")
  set(CMAKE_RANLIB "${CMAKE_CXX_COMPILER_RANLIB}")
endif()

# Tests keep out of the user's own cache.
set(LOCKSTEP_TEST_ENVIRONMENT "LOCKSTEP_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")

# Sets OUT_SOURCES and OUT_TESTS to the current folder's files for this operating system.
function(lockstep_folder_sources out_sources out_tests)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
  list(FILTER files EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/(.*/)?(fixtures|guest)/")
  if(WIN32)
    list(FILTER files EXCLUDE REGEX "_posix(_test)?\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_windows(_test)?\\.cpp$")
  endif()
  set(tests ${files})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER files EXCLUDE REGEX "_test\\.cpp$")
  set(${out_sources} ${files} PARENT_SCOPE)
  set(${out_tests} ${tests} PARENT_SCOPE)
endfunction()

# The doctest program NAME_test, built from the remaining arguments, and its CTest entry.
function(lockstep_test name)
  add_executable(${name}_test ${ARGN})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE lockstep_testing)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${LOCKSTEP_TEST_ENVIRONMENT}")
endfunction()

# lockstep_component(NAME [OBJECT] [HOT] [WHOLE_PROGRAM] [USES component...] [LIBRARIES library...])
#
# Makes the library lockstep_NAME from the current folder, and NAME_test from its *_test.cpp files.
# HOT marks code whose speed users feel; the rest is optimised lightly, to build quickly.
# WHOLE_PROGRAM lets the linker inline across files, and exports only what asks to be.
function(lockstep_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OBJECT;HOT;WHOLE_PROGRAM" "" "USES;LIBRARIES")
  lockstep_folder_sources(sources tests)
  list(TRANSFORM arg_USES PREPEND lockstep_)
  if(arg_OBJECT)
    add_library(lockstep_${name} OBJECT ${sources})
  else()
    add_library(lockstep_${name} STATIC ${sources})
  endif()
  target_link_libraries(lockstep_${name} PUBLIC lockstep_options ${arg_USES} ${arg_LIBRARIES})
  if(NOT CMAKE_BUILD_TYPE)
    target_compile_options(lockstep_${name} PRIVATE $<IF:$<BOOL:${arg_HOT}>,-O2,-Og>)
  endif()
  if(arg_WHOLE_PROGRAM AND can_optimise_whole_programs)
    # Packing pairs of small stores into vectors only slows the hooks down.
    target_compile_options(lockstep_${name} PRIVATE -flto -fvisibility=hidden -fno-tree-slp-vectorize)
    target_link_options(lockstep_${name} INTERFACE -flto=auto)
  endif()
  if(BUILD_TESTING AND tests)
    lockstep_test(${name} ${tests})
    target_link_libraries(${name}_test PRIVATE lockstep_${name})
  endif()
endfunction()
