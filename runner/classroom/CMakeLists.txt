lockstep_component(classroom LIBRARIES minizip::minizip pugixml::pugixml yaml::yaml)
foreach(name IN ITEMS export mishaps pages term)
  lockstep_python_test(classroom_${name} tests/${name}_test.py)
endforeach()
