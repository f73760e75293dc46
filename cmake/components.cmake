# How a folder of runner/ becomes a target.

add_library(lockstep_options INTERFACE)
target_include_directories(lockstep_options INTERFACE "${PROJECT_SOURCE_DIR}/runner")
# The tests set this. A warning that is new in this month's GCC must not stop a learner's build.
option(LOCKSTEP_STRICT "Make warnings errors" OFF)
target_compile_options(lockstep_options INTERFACE -Wall -Wextra $<$<BOOL:${LOCKSTEP_STRICT}>:-Werror>)
if(WIN32)
  target_compile_definitions(lockstep_options INTERFACE NOMINMAX)
  # GCC checks formats against Microsoft's old printf, though C++ gets MinGW's own, which is C99's.
  target_compile_options(lockstep_options INTERFACE -Wno-format)
  target_link_options(lockstep_options INTERFACE -static) # so that it needs none of MinGW's DLLs
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(on_aarch64 ON)
  # The model's char is a guest's, and it finds a guest's calls by following frame records.
  target_compile_options(lockstep_options INTERFACE -fsigned-char -ffp-contract=off -fno-omit-frame-pointer -Wno-psabi)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_AR AND CMAKE_CXX_COMPILER_RANLIB AND NOT WIN32)
  set(can_optimise_whole_programs ON)
  # Only the compiler's own archiver is sure to read such objects.
  set(CMAKE_AR "${CMAKE_CXX_COMPILER_AR}")
  set(CMAKE_RANLIB "${CMAKE_CXX_COMPILER_RANLIB}")
endif()

# Tests keep out of the user's own cache.
set(LOCKSTEP_TEST_ENVIRONMENT "LOCKSTEP_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache")

# Sets OUT_SOURCES and OUT_TESTS to the current folder's files for this system and processor.
function(lockstep_folder_sources out_sources out_tests)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
  list(FILTER files EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/(.*/)?fixtures/")
  if(WIN32)
    list(FILTER files EXCLUDE REGEX "_posix(_test)?\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_windows(_test)?\\.cpp$")
  endif()
  if(on_aarch64)
    list(FILTER files EXCLUDE REGEX "_x86_64\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_aarch64\\.cpp$")
  endif()
  set(tests ${files})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER files EXCLUDE REGEX "_test\\.cpp$")
  set(${out_sources} ${files} PARENT_SCOPE)
  set(${out_tests} ${tests} PARENT_SCOPE)
endfunction()

set(LOCKSTEP_LAYERS "${PROJECT_SOURCE_DIR}/runner/layers.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LOCKSTEP_LAYERS}")

# Sets OUT to the targets that layers.txt lets the current folder use, directly or not.
function(lockstep_folder_uses out)
  file(RELATIVE_PATH pending "${PROJECT_SOURCE_DIR}/runner" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(uses)
  while(pending)
    list(POP_FRONT pending layer)
    file(STRINGS "${LOCKSTEP_LAYERS}" line REGEX "^${layer}:")
    if(NOT line)
      message(FATAL_ERROR "runner/layers.txt has no line for ${layer}")
    endif()
    string(REGEX MATCHALL " [^ ]+" direct "${line}")
    list(TRANSFORM direct STRIP)
    list(APPEND pending ${direct})
    list(APPEND uses ${direct})
  endwhile()
  list(REMOVE_DUPLICATES uses)
  list(TRANSFORM uses REPLACE "^checker/" "")
  list(TRANSFORM uses PREPEND lockstep_)
  set(${out} ${uses} PARENT_SCOPE)
endfunction()

# lockstep_optimise(TARGET LEVEL [OPTION...])
#
# Compiles TARGET at that level, unless a build type says otherwise. Targets with the same options
# share one precompiled header; GCC accepts one made at another level, and then crashes.
#
# Precompiled or not, nlohmann's header instantiates its whole parser wherever it is included, so only
# the folders that present results, which all stand on `text`, get it.
function(lockstep_optimise target level)
  set(options $<$<CONFIG:>:${level}> ${ARGN})
  target_compile_options(${target} PRIVATE ${options})
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  set(json)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  if(level STREQUAL -Og AND "${target};${libraries}" MATCHES "lockstep_text")
    set(json _json)
  endif()
  string(REGEX MATCH "-flto" whole_program "${ARGN}")
  string(MAKE_C_IDENTIFIER "lockstep_headers${level}${whole_program}${json}" headers)
  if(NOT TARGET ${headers})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${headers} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    target_link_libraries(${headers} PRIVATE lockstep_options fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
    target_compile_options(${headers} PRIVATE ${options})
    target_precompile_headers(${headers} PRIVATE
      <algorithm> <array> <atomic> <chrono> <filesystem> <functional> <map> <memory> <optional> <set>
      <string> <string_view> <unordered_map> <variant> <vector> <fmt/format.h>)
    if(json)
      target_precompile_headers(${headers} PRIVATE <nlohmann/json.hpp>)
    endif()
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
  # GCC uses the header only with the macros that it was made with, and fmt brings one.
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # A system whose flags rule the precompiled header out can still build, slowly.
  target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)
endfunction()

# Compiles all of TARGET's files as one, so that each template is instantiated once. Two of them must
# therefore not use one name for different things. The linter reads each file alone.
function(lockstep_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # The real windows.h has macros for ordinary words, and clashes with the model's.
  get_target_property(apart ${target} SOURCES)
  list(FILTER apart INCLUDE REGEX "_windows\\.cpp$")
  set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# A test in Python, which finds the program in $LOCKSTEP.
function(lockstep_python_test name script)
  if(BUILD_TESTING AND NOT WIN32)
    # The system's own comes first, since it is the one that has the system's Selenium.
    # Without one these tests fail, but the programs still build.
    find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
    add_test(NAME ${name} COMMAND "${SYSTEM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "LOCKSTEP=$<TARGET_FILE:lockstep>;${LOCKSTEP_TEST_ENVIRONMENT}")
  endif()
endfunction()

# The doctest program NAME_test, built from the remaining arguments, and its CTest entry. That
# leaves out the slow suite "full", for which a folder that has one adds an entry with that label.
function(lockstep_test name)
  add_executable(${name}_test ${ARGN})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE lockstep_testing)
  lockstep_optimise(${name}_test -O0)
  add_test(NAME ${name} COMMAND ${name}_test --test-suite-exclude=full)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${LOCKSTEP_TEST_ENVIRONMENT}")
endfunction()

# lockstep_component(NAME [OBJECT] [HOT|WHOLE_PROGRAM] [LIBRARIES library...])
#
# Makes the library lockstep_NAME from the current folder, and NAME_test from its *_test.cpp files.
# HOT marks code whose speed users feel; the rest is optimised lightly, to build quickly.
# WHOLE_PROGRAM is for the search itself: it is optimised fully, the linker inlines across folders, and
# it exports only what asks to be.
function(lockstep_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OBJECT;HOT;WHOLE_PROGRAM" "" "LIBRARIES")
  lockstep_folder_sources(sources tests)
  lockstep_folder_uses(uses)
  if(arg_OBJECT)
    add_library(lockstep_${name} OBJECT ${sources})
  else()
    add_library(lockstep_${name} STATIC ${sources})
  endif()
  target_link_libraries(lockstep_${name} PUBLIC lockstep_options ${uses} ${arg_LIBRARIES})
  lockstep_unite(lockstep_${name})
  if(arg_WHOLE_PROGRAM AND can_optimise_whole_programs)
    # Packing pairs of small stores into vectors only slows the hooks down.
    lockstep_optimise(lockstep_${name} -O2 -flto -fvisibility=hidden -fno-tree-slp-vectorize)
    target_link_options(lockstep_${name} INTERFACE -flto=auto)
  elseif(arg_WHOLE_PROGRAM)
    lockstep_optimise(lockstep_${name} -O2)
  elseif(arg_HOT)
    lockstep_optimise(lockstep_${name} -O1)
  else()
    lockstep_optimise(lockstep_${name} -Og)
  endif()
  if(BUILD_TESTING AND tests)
    lockstep_test(${name} ${tests})
    target_link_libraries(${name}_test PRIVATE lockstep_${name})
  endif()
endfunction()
