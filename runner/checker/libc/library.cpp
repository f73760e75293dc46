#include "checker/libc/library.hpp"

namespace lockstep::checker {

HiddenState& hidden_state() {
    static PerRun<RunVector<HiddenState>> states;
    if (!settings.windows_dialect) touch(Shared::process);
    const std::size_t index = settings.windows_dialect ? me().id : 0;
    if (index >= states->size()) states->resize(index + 1);
    return (*states)[index];
}

}  // namespace lockstep::checker
