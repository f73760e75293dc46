set(MOSTLY_JSON ON)
lockstep_component(classroom LIBRARIES minizip::minizip pugixml::pugixml yaml::yaml)
