lockstep_component(memory OBJECT WHOLE_PROGRAM)
