#pragma once

#include <chrono>
#include <optional>

/// What the program around the server provides. None of it throws.
class Host {
public:
    /// Blocks until a client arrives. Gives nothing once the listener is closed.
    virtual std::optional<int> accept() = 0;
    /// Ends an accept() that is blocked, and all later ones. It may be called again.
    virtual void close_listener() = 0;
    virtual void serve(int client) = 0;
    virtual void report(int newly_served) = 0;

protected:
    ~Host() = default;
};

struct Settings {
    int workers;  ///< how many clients are served at once
    int limit;    ///< how many may be accepted and not yet finished
    std::chrono::milliseconds period;
};
