lockstep_component(protocol LIBRARIES nlohmann_json::nlohmann_json)
