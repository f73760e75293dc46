lockstep_component(posix OBJECT WHOLE_PROGRAM)
