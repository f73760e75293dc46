lockstep_component(win32 OBJECT WHOLE_PROGRAM)
