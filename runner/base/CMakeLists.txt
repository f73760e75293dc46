lockstep_component(base HOT LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)
