#include "platform/installation.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace lockstep {

Installation find_installation(const fs::path& executable) {
    const std::string program = std::string("lockstep") + program_suffix;
    const std::string host = std::string("lockstep-host") + program_suffix;
    const fs::path folder = executable.parent_path();
    const fs::path above = folder.parent_path();

    if (is_folder(above / "share/lockstep/runner")) {
        return {above / "share" / "lockstep", folder / program,
                above / "libexec" / "lockstep" / host};
    }
    for (const fs::path& build : {folder, above}) {  // Tests are one folder down.
        const fs::path note = build / "lockstep-source.txt";
        if (!is_file(note)) continue;
        const fs::path checkout =
            (build / fs::u8path(trim(read_text_file(note)))).lexically_normal();
        if (!is_folder(checkout / "runner")) {
            throw Error("this program was built from " + checkout.u8string() +
                        ", which is gone; build it again, or install it with `cmake --install`");
        }
        return {checkout, build / program, build / host};
    }
    throw Error("cannot find Lockstep's files in " + (above / "share" / "lockstep").u8string() +
                "; move the whole installed folder, or link to the program rather than copy it");
}

const Installation& installation() {
    static const Installation found = find_installation(executable_path());
    return found;
}

std::string lockstep_version() {
    return LOCKSTEP_VERSION;
}

}  // namespace lockstep
