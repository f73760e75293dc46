find_package(Threads REQUIRED)
if(CMAKE_CROSSCOMPILING)
  include(cmake/cross_dependencies.cmake)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_file(LOCKSTEP_DOCTEST_HEADER doctest/doctest.h REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED) # used header-only

# Makes the target NAME::NAME for a C library that has no CMake package, unless a cross build has
# already made it.
function(lockstep_find_c_library name header)
  if(TARGET ${name}::${name})
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} lib${name} lib${name}-0 lib${name}-2 REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

# The same for a library that is all headers.
function(lockstep_find_headers name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE "${${name}_INCLUDE_DIR}")
endfunction()

lockstep_find_headers(kainjow kainjow/mustache.hpp)
if(NOT TARGET pugixml::pugixml)
  find_package(pugixml REQUIRED)
endif()
find_package(ZLIB REQUIRED)
lockstep_find_c_library(mbedcrypto mbedtls/md.h)
lockstep_find_c_library(md4c md4c.h)
lockstep_find_c_library(minizip unzip.h ZLIB::ZLIB)
lockstep_find_c_library(utf8proc utf8proc.h)
lockstep_find_c_library(yaml yaml.h)
