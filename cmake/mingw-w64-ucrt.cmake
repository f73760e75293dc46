# The toolchain file that builds the Windows program for the C library of MSYS2's UCRT64.
set(mingw x86_64-w64-mingw32ucrt)
include("${CMAKE_CURRENT_LIST_DIR}/mingw-w64.cmake")
