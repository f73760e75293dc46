lockstep_component(memory OBJECT HOT WHOLE_PROGRAM)
