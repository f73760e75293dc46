#include "audit/source_tree.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "audit/scanner/tokens.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace lockstep::audit {
namespace {

std::string extension_of(const std::string& file) {
    const std::size_t dot = file.find_last_of("./");
    return dot == std::string::npos ? "" : to_lower(file.substr(dot));
}

bool is_source(const std::string& file) {
    return is_header(file) || is_one_of(extension_of(file), {".c", ".cc", ".cpp", ".cxx", ".c++"});
}

class Walker {
public:
    Walker(SourceTree& tree, const std::vector<std::string>& excluded) : tree_(tree) {
        for (const std::string& name : excluded) {
            std::string path = fs::u8path(name).lexically_normal().generic_u8string();
            excluded_.insert(ends_with(path, "/") ? path.substr(0, path.size() - 1) : path);
        }
    }

    // Links come last, so that a file is listed under its real name if it has one in the tree.
    void run() {
        pending_.emplace_back();
        while (!pending_.empty() || !links_.empty()) {
            std::deque<std::string>& queue = pending_.empty() ? links_ : pending_;
            const std::string next = std::move(queue.front());
            queue.pop_front();
            visit(next);
        }
        std::sort(tree_.files.begin(), tree_.files.end());
    }

private:
    void visit(const std::string& name) {
        std::error_code error;
        const fs::path path = fs::canonical(tree_.top / fs::u8path(name), error);
        const bool is_folder = !error && fs::is_directory(path, error);
        if (error) {
            tree_.notes.push_back({name, "skipped: " + to_lower(error.message())});
        } else if (!is_folder && !is_source(name)) {
            return;
        } else if (!seen_.insert(path).second || (is_folder && leads_above_top(path, name))) {
            tree_.notes.push_back({name, "skipped: a link that leads back into the tree"});
        } else if (is_folder) {
            list(path, name.empty() ? "" : name + "/");
        } else {
            tree_.files.push_back(name);
        }
    }

    bool leads_above_top(const fs::path& folder, const std::string& name) {
        if (name.empty()) {
            real_top_ = folder;
            return false;
        }
        return std::mismatch(folder.begin(), folder.end(), real_top_.begin(), real_top_.end())
                   .first == folder.end();
    }

    void list(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        std::set<fs::directory_entry> entries;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            entries.insert(*entry);
        }
        if (error) {
            tree_.notes.push_back(
                {prefix.empty() ? "." : prefix, "skipped: " + to_lower(error.message())});
        }
        for (const fs::directory_entry& entry : entries) {
            const std::string name = entry.path().filename().u8string();
            if (starts_with(name, ".") ||
                excluded_.count(name) + excluded_.count(prefix + name) > 0) {
                continue;
            }
            if (entry.is_symlink(error)) {
                links_.push_back(prefix + name);
            } else if (is_source(name) || entry.is_directory(error)) {
                pending_.push_back(prefix + name);
            }
        }
    }

    SourceTree& tree_;
    std::set<std::string> excluded_;
    fs::path real_top_;
    std::set<fs::path> seen_;
    std::deque<std::string> pending_;
    std::deque<std::string> links_;
};

}  // namespace

bool is_header(const std::string& file) {
    return is_one_of(extension_of(file),
                     {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp", ".tpp", ".ixx"});
}

SourceTree list_source_tree(const fs::path& path, const std::vector<std::string>& excluded) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        throw Error("cannot audit " + path.u8string() + ": " + to_lower(error.message()));
    }
    if (!fs::is_directory(status)) {
        return {path.parent_path(), {path.filename().u8string()}, {}};
    }
    SourceTree tree{path, {}, {}};
    Walker(tree, excluded).run();
    return tree;
}

}  // namespace lockstep::audit
