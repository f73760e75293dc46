lockstep_component(guest)
