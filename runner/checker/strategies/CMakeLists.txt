lockstep_component(strategies HOT WHOLE_PROGRAM USES engine)
