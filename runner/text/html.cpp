#include "text/html.hpp"

#include <kainjow/mustache.hpp>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"

namespace lockstep {
namespace {

namespace mustache = kainjow::mustache;

constexpr const char* shell = "text/assets/shell.html";

/// A class's thousands of pages share a few files.
template <typename Value>
Value& loaded_once(const std::string& path, Value (*load)(const std::string&)) {
    static std::mutex mutex;
    static std::map<std::string, Value> loaded;
    const std::lock_guard lock(mutex);
    const auto known = loaded.find(path);
    return (known != loaded.end() ? known : loaded.emplace(path, load(path)).first)->second;
}

std::string read_asset(const std::string& path) {
    return read_text_file(installation().root / "runner" / path);
}

mustache::mustache parse_template(const std::string& path) {
    mustache::mustache pattern(asset(path));
    if (!pattern.is_valid()) throw Error(path + ": " + pattern.error_message());
    pattern.set_custom_escape(escape_html);  // It also replaces control characters.
    return pattern;
}

mustache::data to_data(const Json& value) {
    if (value.is_number()) return value.dump();
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        return text.empty() ? mustache::data(false) : mustache::data(text);
    }
    if (value.is_array()) {
        mustache::data list(mustache::data::type::list);
        for (const Json& item : value) list.push_back(to_data(item));
        return list;
    }
    if (!value.is_object()) return value == true;
    mustache::data object;
    for (const auto& member : value.items()) object[member.key()] = to_data(member.value());
    return object;
}

template <typename Show>
std::string fill_shell(const Page& page, const char* kind, Show show) {
    Json assets = {{"styles", Json::array({show(palette_asset)})}, {"scripts", Json::array()}};
    for (const std::string& path : page.assets) {
        assets[ends_with(path, ".js") ? "scripts" : "styles"].push_back(show(path));
    }
    assets["has_scripts"] = !assets["scripts"].empty();
    return fill_template(shell,
                         {{"title", page.title}, {"body_html", page.body_html}, {kind, assets}});
}

}  // namespace

const std::string& asset(const std::string& path) {
    return loaded_once(path, read_asset);
}

std::string fill_template(const std::string& path, const Json& values) {
    return loaded_once(path, parse_template).render(to_data(values));
}

std::string standalone_page(const Page& page) {
    return fill_shell(page, "standalone", [](const std::string& path) {
        return Json::object({{"asset_html", asset(path)}});
    });
}

std::string linked_page(const Page& page) {
    return fill_shell(page, "linked",
                      [](const std::string& path) { return path.substr(path.rfind('/') + 1); });
}

}  // namespace lockstep
