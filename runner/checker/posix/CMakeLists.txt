lockstep_component(posix OBJECT HOT WHOLE_PROGRAM)
