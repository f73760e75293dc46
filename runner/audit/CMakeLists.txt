lockstep_component(audit HOT)
