lockstep_component(text LIBRARIES dtl::dtl kainjow::kainjow md4c::md4c)
