#include "base/json.hpp"

#include "base/error.hpp"

namespace lockstep {

Json parse_json(std::string_view text) {
    try {
        return Json::parse(text);
    } catch (const Json::exception& failure) {
        const std::string message = failure.what();  // It opens with "[the library's own id] ".
        throw Error("not valid JSON: " + message.substr(message.find(' ') + 1));
    }
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lockstep
