lockstep_component(source HOT)
