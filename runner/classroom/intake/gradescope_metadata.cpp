#include "classroom/intake/gradescope_metadata.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <optional>

#include "base/error.hpp"

namespace lockstep::intake {
namespace {

struct Event {
    yaml_event_type_t type = YAML_NO_EVENT;
    std::string scalar;
};

/// The file also holds every earlier autograder result, so it is streamed rather than loaded.
class YamlStream {
public:
    explicit YamlStream(std::string_view text) {
        yaml_parser_initialize(&parser_);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()),
                                     text.size());
    }
    YamlStream(const YamlStream&) = delete;
    YamlStream& operator=(const YamlStream&) = delete;
    ~YamlStream() { yaml_parser_delete(&parser_); }

    Event next() {
        yaml_event_t raw;
        if (yaml_parser_parse(&parser_, &raw) == 0) {
            throw Error(fmt::format("submission_metadata.yml, line {}: {}",
                                    parser_.problem_mark.line + 1,
                                    parser_.problem != nullptr ? parser_.problem : "damaged"));
        }
        Event event{raw.type, {}};
        if (raw.type == YAML_SCALAR_EVENT) {
            event.scalar.assign(reinterpret_cast<const char*>(raw.data.scalar.value),
                                raw.data.scalar.length);
        }
        yaml_event_delete(&raw);
        return event;
    }

private:
    yaml_parser_t parser_{};
};

/// One mapping or sequence that is open.
struct Level {
    bool is_mapping = false;
    std::optional<std::string> key;  ///< whose value comes next
};

/// Follows the path FOLDER, :submitters, an item, a field.
class MetadataReader {
public:
    void on(const Event& event) {
        if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
            levels_.push_back({event.type == YAML_MAPPING_START_EVENT, std::nullopt});
            if (std::vector<Submitter>* list = open_list()) {
                list->emplace_back();
            }
        } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
            levels_.pop_back();
            end_value();
        } else if (event.type == YAML_SCALAR_EVENT || event.type == YAML_ALIAS_EVENT) {
            on_scalar(event.scalar);
        }
    }

    std::map<std::string, std::vector<Submitter>> take() {
        for (auto& [folder, group] : submitters_) {
            for (Submitter& member : group) member.handed_in = times_[folder];
        }
        return std::move(submitters_);
    }

private:
    /// The list whose last submitter is being read, if one is.
    std::vector<Submitter>* open_list() {
        const bool inside = levels_.size() == 4 && levels_[1].key == "submitters";
        return inside ? &submitters_[levels_[0].key.value_or("")] : nullptr;
    }

    void on_scalar(const std::string& text) {
        if (!levels_.empty() && levels_.back().is_mapping && !levels_.back().key) {
            levels_.back().key = text.substr(!text.empty() && text[0] == ':' ? 1 : 0);
            return;
        }
        if (levels_.size() == 2 && levels_[1].key == "created_at") {
            times_[levels_[0].key.value_or("")] = text;
        }
        if (std::vector<Submitter>* list = open_list()) {
            const std::string field = levels_.back().key.value_or("");
            if (field == "name") {
                list->back().name = text;
            } else if (field == "sid") {
                list->back().student_id = text;
            } else if (field == "email") {
                list->back().email = text;
            }
        }
        end_value();
    }

    void end_value() {
        if (!levels_.empty()) {
            levels_.back().key.reset();
        }
    }

    std::vector<Level> levels_;
    std::map<std::string, std::string> times_;
    std::map<std::string, std::vector<Submitter>> submitters_;
};

}  // namespace

std::map<std::string, std::vector<Submitter>> read_gradescope_metadata(std::string_view yaml) {
    YamlStream stream(yaml);
    MetadataReader reader;
    for (Event event = stream.next(); event.type != YAML_STREAM_END_EVENT; event = stream.next()) {
        reader.on(event);
    }
    return reader.take();
}

}  // namespace lockstep::intake
