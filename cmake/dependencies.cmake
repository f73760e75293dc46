find_package(Threads REQUIRED)
if(CMAKE_CROSSCOMPILING AND WIN32)
  include(cmake/cross_dependencies.cmake)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_file(LOCKSTEP_DOCTEST_HEADER doctest/doctest.h REQUIRED)
configure_file("${LOCKSTEP_DOCTEST_HEADER}" include/doctest/doctest.h COPYONLY) # for an exercise's checks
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
if(WIN32)
  # MSYS2 has each library in both forms, and its CMake packages name the DLLs, which are not on PATH.
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  lockstep_find_c_library(fmt fmt/format.h)
  lockstep_find_c_library(pugixml pugixml.hpp)
  add_compile_definitions(UTF8PROC_STATIC YAML_DECLARE_STATIC)
  set(mbedcrypto_needs bcrypt)
  set(minizip_needs z bz2)
else()
  find_package(fmt REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  set(minizip_needs ZLIB::ZLIB)
endif()
lockstep_find_c_library(mbedcrypto mbedtls/md.h ${mbedcrypto_needs})
lockstep_find_c_library(md4c md4c.h)
lockstep_find_c_library(minizip unzip.h ${minizip_needs})
lockstep_find_c_library(utf8proc utf8proc.h)
lockstep_find_c_library(yaml yaml.h)
