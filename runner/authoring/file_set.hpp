// Files made from templates, to be written to a folder or a zip.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lockstep::authoring {

struct NewFile {
    std::string path;  ///< relative, with forward slashes
    std::string content;
    bool executable = false;
};
using FileSet = std::vector<NewFile>;

/// The file templates/`name`, with each @KEY@ replaced by its value.
std::string fill_template(const std::string& name,
                          const std::map<std::string, std::string>& values = {});

/// Throws Error, and writes nothing, if any of the files exists.
void write_folder(const FileSet& files, const std::filesystem::path& folder);

/// Replaces `archive` only once the new one is whole.
void write_zip(const FileSet& files, const std::filesystem::path& archive);

}  // namespace lockstep::authoring
