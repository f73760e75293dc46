lockstep_component(win32 OBJECT HOT WHOLE_PROGRAM)
if(WIN32)
  # The precompiled header brings in MinGW's <process.h>, and this file defines the model's.
  set_source_files_properties(threads.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
