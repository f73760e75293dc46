#include "checking/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "guest/staging.hpp"
#include "platform/files.hpp"

namespace lockstep {
namespace {

fs::path as_path(std::string_view text) {
    return fs::u8path(replace_all(trim(text), "\\", "/"));
}

void add_source(Project& project, const fs::path& folder, std::string_view name) {
    const std::optional<fs::path> file = find_ignoring_case(folder, as_path(name));
    if (!file) throw Error(fmt::format("the project names {}, which is missing", name));
    add_once(project.sources, file->lexically_normal());
}

void add_include_dir(Project& project, const fs::path& folder, std::string_view name) {
    const fs::path dir = (folder / as_path(name)).lexically_normal();
    if (is_folder(dir)) add_once(project.include_dirs, dir);
}

/// From a spelling such as stdcpp20, gnu++2a or c++latest. Older ones leave it to be found out.
int standard_named(std::string_view name) {
    if (!contains(name, "++") && !contains(name, "cpp")) return 0;
    if (contains(name, "20") || ends_with(name, "2a")) return 20;
    return contains(name, "2") || ends_with(name, "latest") ? 23 : 0;
}

class VisualStudioReader {
public:
    explicit VisualStudioReader(const fs::path& file) : folder_(fs::absolute(file).parent_path()) {
        const std::string bytes = read_file(file);
        const pugi::xml_parse_result parsed = document_.load_buffer(bytes.data(), bytes.size());
        if (!parsed)
            throw Error(fmt::format("{} is not XML: {}", file.u8string(), parsed.description()));
        choose_configuration();
        const std::string here = folder_.generic_u8string() + "/";
        properties_["ProjectDir"] = properties_["MSBuildThisFileDirectory"] = here;
        properties_["MSBuildProjectDirectory"] = folder_.generic_u8string();
        properties_["SolutionDir"] = has_solution(folder_) ? here : here + "../";
    }

    Project read() {
        for (const pugi::xml_node group : document_.child("Project").children()) {
            if (!applies(group)) continue;
            const std::string_view kind = group.name();
            if (kind == "PropertyGroup") read_properties(group);
            if (kind == "ItemDefinitionGroup") read_settings(group.child("ClCompile"));
            if (kind == "ItemGroup") read_sources(group);
        }
        if (properties_["CharacterSet"] == "Unicode") {
            for (const char* name : {"UNICODE", "_UNICODE"}) add_once(project_.defines, name);
        }
        for (const std::string_view dir : split(properties_["IncludePath"], ';')) {
            if (!dir.empty()) add_include_dir(project_, folder_, dir);
        }
        add_include_dir(project_, folder_, ".");
        return project_;
    }

private:
    static bool has_solution(const fs::path& folder) {
        const std::vector<fs::path> entries = list_folder(folder);
        return std::any_of(entries.begin(), entries.end(),
                           [](const fs::path& entry) { return entry.extension() == ".sln"; });
    }

    /// A debug build keeps its assertions, and the model is 64 bits wide.
    void choose_configuration() {
        int best = -1;
        for (const pugi::xpath_node& found : document_.select_nodes("//ProjectConfiguration")) {
            const std::vector<std::string_view> parts =
                split(found.node().attribute("Include").value(), '|');
            if (parts.size() != 2) continue;
            const int fit = (starts_with(parts[0], "Debug") ? 2 : 0) + (parts[1] == "x64" ? 1 : 0);
            if (fit <= best) continue;
            best = fit;
            properties_["Configuration"] = parts[0];
            properties_["Platform"] = parts[1];
        }
    }

    /// A property that the file does not define stands for nothing, as it does to MSBuild.
    std::string expanded(std::string_view text) const {
        std::string result;
        for (std::size_t at = text.find("$("); at != std::string_view::npos; at = text.find("$(")) {
            const std::size_t end = std::min(text.find(')', at), text.size() - 1);
            const auto property = properties_.find(std::string(text.substr(at + 2, end - at - 2)));
            result.append(text.substr(0, at));
            if (property != properties_.end()) result += property->second;
            text.remove_prefix(end + 1);
        }
        return result.append(text);
    }

    /// Visual Studio writes only conditions of the form 'A'=='B'. Any other is taken to be false.
    bool applies(pugi::xml_node node) const {
        const std::string condition = to_lower(expanded(node.attribute("Condition").value()));
        const std::vector<std::string_view> parts = split(condition, '\'');
        return trim(condition).empty() ||
               (parts.size() == 5 && trim(parts[2]) == (parts[1] == parts[3] ? "==" : "!="));
    }

    void read_properties(pugi::xml_node group) {
        for (const pugi::xml_node property : group.children()) {
            if (applies(property))
                properties_[property.name()] = expanded(trim(property.text().get()));
        }
    }

    void read_settings(pugi::xml_node compiler) {
        for (const pugi::xml_node setting : compiler.children()) {
            if (!applies(setting)) continue;
            const std::string_view name = setting.name();
            const std::string values = expanded(setting.text().get());
            for (const std::string_view piece : split(values, ';')) {
                const std::string_view value = trim(piece);
                if (value.empty() || starts_with(value, "%(")) continue;
                if (name == "PreprocessorDefinitions")
                    add_once(project_.defines, std::string(value));
                if (name == "AdditionalIncludeDirectories")
                    add_include_dir(project_, folder_, value);
                if (name == "LanguageStandard") project_.standard = standard_named(value);
                if (name == "CompileAs" && value == "CompileAsCpp") project_.is_cxx = true;
            }
        }
    }

    void read_sources(pugi::xml_node group) {
        for (const pugi::xml_node item : group.children("ClCompile")) {
            const auto flags = item.children("ExcludedFromBuild");
            const bool excluded = std::any_of(flags.begin(), flags.end(), [&](pugi::xml_node flag) {
                return applies(flag) && flag.text().as_bool();
            });
            if (excluded || !applies(item) || !item.attribute("Include")) continue;
            add_source(project_, folder_, expanded(item.attribute("Include").value()));
            read_settings(item);
        }
    }

    fs::path folder_;
    pugi::xml_document document_;
    std::map<std::string, std::string> properties_;
    Project project_;
};

/// A backslash escapes only a quote, since Windows' paths are full of them.
std::vector<std::string> words_of(std::string_view command) {
    std::vector<std::string> words(1);
    bool quoted = false;
    for (std::size_t at = 0; at < command.size(); ++at) {
        if (command.substr(at, 2) == "\\\"") {
            words.back() += command[++at];
        } else if (command[at] == '"') {
            quoted = !quoted;
        } else if (command[at] != ' ' || quoted) {
            words.back() += command[at];
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

void read_command(Project& project, const fs::path& folder, const std::vector<std::string>& words) {
    // Only to Microsoft's compilers is /Data an option, and not a path.
    const std::string compiler = words.empty() ? "" : to_lower(as_path(words[0]).stem().u8string());
    const bool takes_slashes = compiler == "cl" || compiler == "clang-cl";
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string_view word = words[at];
        if (word.size() < 2 || (word[0] != '-' && (!takes_slashes || word[0] != '/'))) continue;
        const std::string_view option = word.substr(1);
        if (option[0] == 'D' || option[0] == 'I') {
            const bool is_apart = option.size() == 1 && at + 1 < words.size();
            const std::string value(is_apart ? words[++at] : option.substr(1));
            if (option[0] == 'D') add_once(project.defines, value);
            if (option[0] == 'I') add_include_dir(project, folder, value);
        }
        if (starts_with(option, "std"))
            project.standard = std::max(project.standard, standard_named(option));
        if (option == "TP") project.is_cxx = true;
    }
}

Project read_compile_commands(const fs::path& file) {
    Project project;
    const fs::path here = fs::absolute(file).parent_path();
    try {
        for (const Json& entry : parse_json(read_text_file(file))) {
            const fs::path folder = here / as_path(entry.value("directory", "."));
            add_source(project, folder, entry.at("file").get<std::string>());
            read_command(project, folder,
                         entry.contains("arguments")
                             ? entry.at("arguments").get<std::vector<std::string>>()
                             : words_of(entry.at("command").get<std::string>()));
        }
    } catch (const Json::exception& damage) {
        throw Error(fmt::format("{} is not a list of compile commands: {}", file.u8string(),
                                damage.what()));
    }
    return project;
}

/// Every file is compiled with the same defines.
void require_agreement(const std::vector<std::string>& defines) {
    std::map<std::string, std::string> by_name;
    for (const std::string& define : defines) {
        const auto [known, is_new] = by_name.emplace(define.substr(0, define.find('=')), define);
        if (!is_new) {
            throw Error(fmt::format(
                "the project defines both {} and {}; name the files of one program, with -D",
                known->second, define));
        }
    }
}

}  // namespace

bool is_project_file(const fs::path& file) {
    const std::string extension = to_lower(file.extension().u8string());
    return extension == ".vcxproj" || extension == ".json";
}

Project read_project(const fs::path& file) {
    Project project = to_lower(file.extension().u8string()) == ".json"
                          ? read_compile_commands(file)
                          : VisualStudioReader(file).read();
    if (project.sources.empty()) throw Error(file.u8string() + " names no file to compile");
    require_agreement(project.defines);
    return project;
}

}  // namespace lockstep
