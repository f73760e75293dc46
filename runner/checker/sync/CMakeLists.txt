lockstep_component(sync OBJECT WHOLE_PROGRAM)
