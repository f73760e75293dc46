lockstep_component(libc OBJECT)
