lockstep_component(course)
target_include_directories(lockstep_course SYSTEM PRIVATE "${TOMLPLUSPLUS_INCLUDE_DIR}")
