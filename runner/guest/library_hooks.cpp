#include "guest/library_hooks.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "source/c_tokens.hpp"
#include "toolchain/supervision.hpp"

namespace lockstep {
namespace {

CacheEntry compile_hooks(const Compiler& compiler, const ModelFiles& model,
                         const std::atomic<bool>* cancel) {
    const std::string key =
        Hasher().add("library hooks").add(compiler.fingerprint).add(model.fingerprint()).hex();
    return BuildCache().get_or_build(key, [&](const fs::path& folder) {
        std::vector<std::string> command = {compiler.program.u8string(), "-std=c++17", "-O2"};
        append(command, model.flags("target.flags"));
        append(command, {"-fPIC", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-c"});
        for (const char* source : {"library_hooks.cpp", "stream_hooks.cpp"})
            command.push_back(model.guest_file(source).u8string());
        const ProcessResult result = run_supervised({{}, cancel}, command, {{}, folder}, {});
        if (!result.succeeded())
            throw Error("cannot compile the hooks of the C++ library:\n" + result.errors);
    });
}

}  // namespace

LibraryHooks::LibraryHooks(const Compiler& compiler, const ModelFiles& model,
                           const std::atomic<bool>* cancel)
    : stream_source_(model.guest_file("stream_hooks.cpp")),
      built_(compile_hooks(compiler, model, cancel)) {}

std::vector<std::string> LibraryHooks::link_arguments(bool has_stream) const {
    std::vector<std::string> arguments = {(folder() / "library_hooks.o").u8string()};
    if (!has_stream) return arguments;
    arguments.push_back((folder() / "stream_hooks.o").u8string());
    for_each_c_token(read_file(stream_source_), [&](const CToken& token) {
        if (starts_with(token.text, "_Z"))
            arguments.push_back("-Wl,--wrap=" + std::string(token.text));
    });
    return arguments;
}

}  // namespace lockstep
