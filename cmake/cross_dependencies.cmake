# The libraries' targets when cross-building for Windows. Debian has no MinGW builds of them, so the
# header-only ones come from the system's packages, and the rest from its source packages.
set(sources "${PROJECT_BINARY_DIR}/sources")
if(NOT EXISTS "${sources}/complete")
  message(FATAL_ERROR "First run: packaging/windows/fetch-sources ${sources}")
endif()

# Links to just these folders, since the rest of /usr/include is for Linux.
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
foreach(folder IN ITEMS CLI doctest fmt kainjow nlohmann)
  file(CREATE_LINK "/usr/include/${folder}" "${headers}/${folder}" SYMBOLIC)
endforeach()
set(TOMLPLUSPLUS_INCLUDE_DIR /usr/include CACHE PATH "The folder that holds toml++/")
file(CREATE_LINK "${TOMLPLUSPLUS_INCLUDE_DIR}/toml++" "${headers}/toml++" SYMBOLIC)
foreach(name IN ITEMS CLI11 doctest kainjow nlohmann_json)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE "${headers}")
endforeach()
set(TOMLPLUSPLUS_INCLUDE_DIR "${headers}")
set(LOCKSTEP_DOCTEST_HEADER /usr/include/doctest/doctest.h)

# lockstep_source_library(NAME FOLDER FILE...): the target NAME::NAME, with its headers in FOLDER.
function(lockstep_source_library name folder)
  list(TRANSFORM ARGN PREPEND "${sources}/${folder}/")
  add_library(${name} STATIC ${ARGN})
  add_library(${name}::${name} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC "${sources}/${folder}")
  target_compile_options(${name} PRIVATE -O1 -w)
endfunction()

lockstep_source_library(fmt fmtlib/src format.cc)
target_include_directories(fmt SYSTEM PUBLIC "${headers}")

lockstep_source_library(md4c md4c/src md4c.c)
lockstep_source_library(pugixml pugixml/src pugixml.cpp)

lockstep_source_library(utf8proc utf8proc utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

lockstep_source_library(mbedcrypto mbedtls/library md.c platform.c platform_util.c sha256.c)
target_include_directories(mbedcrypto SYSTEM PUBLIC "${sources}/mbedtls/include" "${headers}")
file(CONFIGURE OUTPUT "${headers}/only_sha256.h"
  CONTENT "#define MBEDTLS_MD_C\n#define MBEDTLS_PLATFORM_C\n#define MBEDTLS_SHA224_C\n#define MBEDTLS_SHA256_C\n")
target_compile_definitions(mbedcrypto PUBLIC MBEDTLS_CONFIG_FILE=<only_sha256.h>)

lockstep_source_library(minizip minizip ioapi.c unzip.c zip.c)
target_include_directories(minizip SYSTEM PUBLIC "${sources}")
target_link_libraries(minizip PUBLIC z)
target_compile_options(minizip PRIVATE -Wno-incompatible-pointer-types) # 1.1, under GCC 14 and later

lockstep_source_library(yaml libyaml/src api.c loader.c parser.c reader.c scanner.c)
target_include_directories(yaml SYSTEM PUBLIC "${sources}/libyaml/include")
target_compile_definitions(yaml PUBLIC YAML_DECLARE_STATIC
  PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

# The Windows program holds these libraries, so their licences go with it.
foreach(package IN ITEMS doctest-dev libcli11-dev libfmt-dev libkainjow-mustache-dev libmbedtls-dev
                         libmd4c-dev libminizip-dev libpugixml-dev libtomlplusplus-dev libutf8proc-dev
                         libyaml-dev libz-mingw-w64-dev mingw-w64-common nlohmann-json3-dev)
  if(EXISTS "/usr/share/doc/${package}/copyright")
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION share/lockstep/licences RENAME ${package}.txt)
  endif()
endforeach()
