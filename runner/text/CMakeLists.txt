lockstep_component(text LIBRARIES md4c::md4c)
