lockstep_component(win32 OBJECT HOT WHOLE_PROGRAM)
