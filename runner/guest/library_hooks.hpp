// The uninstrumented objects that a C++ guest is linked with, from runner/checker/guest/.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "guest/model_files.hpp"
#include "toolchain/build_cache.hpp"
#include "toolchain/compiler.hpp"

namespace lockstep {

class LibraryHooks {
public:
    /// Compiles them, unless the cache has them.
    LibraryHooks(const Compiler& compiler, const ModelFiles& model,
                 const std::atomic<bool>* cancel);

    [[nodiscard]] const std::filesystem::path& folder() const { return built_.folder; }

    /// The hooks for streams would bring them into a guest that has none.
    [[nodiscard]] std::vector<std::string> link_arguments(bool has_stream) const;

private:
    std::filesystem::path stream_source_;
    CacheEntry built_;
};

}  // namespace lockstep
