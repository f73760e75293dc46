#include "authoring/file_set.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/intake/zip.hpp"
#include "platform/files.hpp"
#include "platform/installation.hpp"

namespace lockstep::authoring {

std::string fill_template(const std::string& name,
                          const std::map<std::string, std::string>& values) {
    std::string text = read_text_file(installation().root / "runner/authoring/templates" / name);
    for (const auto& [key, value] : values) {
        text = replace_all(text, fmt::format("@{}@", key), value);
    }
    return text;
}

void write_folder(const FileSet& files, const fs::path& folder) {
    for (const NewFile& file : files) {
        if (const fs::path path = folder / fs::u8path(file.path);
            fs::exists(fs::symlink_status(path))) {
            throw Error(path.u8string() + " already exists, so nothing was written");
        }
    }
    for (const NewFile& file : files) {
        const fs::path path = folder / fs::u8path(file.path);
        write_file(path, file.content);
        if (file.executable) {
            fs::permissions(path,
                            fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                            fs::perm_options::add);
        }
    }
}

void write_zip(const FileSet& files, const fs::path& archive) {
    const TemporaryFolder scratch;
    const fs::path draft = scratch.path() / "draft.zip";
    intake::ZipWriter writer(draft);
    for (const NewFile& file : files) {
        writer.add(file.path, file.content, file.executable);
    }
    writer.finish();
    write_file_atomically(archive, read_file(draft));
}

}  // namespace lockstep::authoring
