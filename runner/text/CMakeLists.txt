lockstep_component(text LIBRARIES kainjow::kainjow md4c::md4c)
