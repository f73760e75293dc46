// What an audit finds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "audit/kind.hpp"

namespace lockstep::audit {

struct Location {
    std::string file;  ///< from the top of the tree, with forward slashes
    int line = 0;
};

bool operator<(const Location& left, const Location& right);
bool operator==(const Location& left, const Location& right);

/// `queue.c:12`
std::string to_string(const Location& location);

/// Whether the plain C++17 form would behave differently. The gravest reason decides.
enum class Change { no, cannot_tell, yes };

enum class Cause {
    reentry,
    counts_work,
    other_processes,
    multiple_wait,
    abandonment,
    system,  ///< Windows itself takes part: it sets the event, or runs the callback.
    unseen,  ///< Some of its uses are beyond the audit's sight.
};

std::string_view to_string(Change change);
std::string_view to_string(Cause cause);

struct Reason {
    Cause cause = Cause::unseen;
    Change change = Change::cannot_tell;
    std::string text;  ///< a clause, with no capital or full stop
    Location location;
};

struct Primitive {
    Kind kind = Kind::critical_section;
    Reset reset = Reset::unknown;
    std::string name;
    std::string scope;        ///< its class, struct or function, if it has one
    std::string declared_as;  ///< the type as written: a typedef, a wrapper, `HANDLE`
    Location location;        ///< its declaration or, if the tree has none, its first use
    std::vector<Location> made;
    std::vector<Location> used;
    std::vector<Location> instances;       ///< of a member: the first hundred objects of its class
    std::optional<Location> first_wait;    ///< where it is taken or waited for
    std::optional<Location> first_signal;  ///< where it is released or signalled
    std::string wrapper;  ///< the tree's own function through which it is first taken, if any
    bool has_timeout = false;
    bool has_readers = false;
    std::vector<Reason> reasons;

    std::string_view type() const { return type_name(kind, reset); }
    std::string full_name() const { return scope.empty() ? name : scope + "::" + name; }
    Change change() const;
    bool certainly(Cause cause) const;

    /// The id of its row in the phrasebook.
    std::string_view row() const;

    /// The C++17 form that suits the way this one is used, in a few words.
    std::string_view target() const;
};

struct Rule {
    std::string_view id;
    std::string_view summary;
    std::string_view remedy;
    std::string_view lesson;  ///< a module's id
};

namespace rules {

extern const Rule terminate_thread;
extern const Rule pulse_event;
extern const Rule wait_without_loop;
extern const Rule ignored_release;
extern const Rule release_after_timeout;
extern const Rule unchecked_name;
extern const Rule beginthread_wait;
extern const Rule volatile_flag;

const std::vector<const Rule*>& all();

}  // namespace rules

struct Hazard {
    const Rule* rule = nullptr;
    Location location;
    std::string message;
    bool is_last_resort = false;  ///< a thread is killed only after a wait for it
};

struct Conversion {
    std::string what;
    Location location;
    std::string to;
    std::string reason;
};

/// A file or folder that was not read, or not all of it.
struct Note {
    std::string path;
    std::string text;
};

struct Counts {
    int files = 0;
    std::int64_t lines = 0;
    int threads = 0;  ///< like the next two, places in the source
    int multiple_waits = 0;
    int interlocked = 0;
};

struct Inventory {
    Counts counts;
    std::vector<Primitive> primitives;    ///< by location
    std::vector<Hazard> hazards;          ///< by location
    std::vector<Conversion> conversions;  ///< the best first
    std::string description;
    std::vector<Note> notes;
};

}  // namespace lockstep::audit
