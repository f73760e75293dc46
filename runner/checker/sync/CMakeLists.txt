lockstep_component(sync OBJECT HOT WHOLE_PROGRAM)
