lockstep_component(base HOT
  LIBRARIES fmt::fmt mbedcrypto::mbedcrypto nlohmann_json::nlohmann_json utf8proc::utf8proc)
