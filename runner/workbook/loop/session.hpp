// The learner's loop without its display: the current exercise, checked whenever it is saved.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checking/real_run.hpp"
#include "platform/file_watch.hpp"
#include "workbook/loop/job.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::workbook {

class Session {
public:
    explicit Session(Study& study);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Call several times a second. Says whether there is something new to show.
    bool poll();

    void open(const Exercise& exercise);
    void open_next();
    void check();
    void take_hint();
    void tick();
    void start_real_run();

    /// Whether to offer start_blank(): the learner has mended a starter, and could now do without.
    bool offers_blank() const { return offers_blank_; }
    /// Backs the file up and replaces it with empty functions, if that is on offer.
    void start_blank();

    /// Runs `action`. If it throws Error, that becomes a notice, and the loop goes on.
    void guarded(const std::function<void()>& action);
    void notify(const std::string& notice) { notices_.push_back(notice); }
    std::vector<std::string> take_notices();

    const Study& study() const { return study_; }
    const Exercise& exercise() const { return *exercise_; }
    const std::optional<Module>& module() const { return module_; }
    std::filesystem::path file() const { return study_.workspace().file_of(*exercise_); }

    /// The last check to finish, which may be of an earlier save.
    const std::optional<Attempt>& result() const { return result_; }
    const std::optional<RealRun>& real_run() const { return real_run_; }
    bool is_checking() const { return check_.running(); }
    bool is_running_for_real() const { return real_.running(); }
    Standing standing() const { return standing_; }
    int done_count() const { return done_count_; }

private:
    void save(const std::function<void()>& change);

    Study& study_;
    const Exercise* exercise_ = nullptr;
    std::optional<Module> module_;
    std::optional<FileWatch> watch_;
    std::optional<Attempt> result_;
    std::optional<RealRun> real_run_;
    Standing standing_ = Standing::untouched;
    bool offers_blank_ = false;
    int done_count_ = 0;
    std::vector<std::string> notices_;
    Job<Attempt> check_;
    Job<RealRun> real_;
};

/// The checks and the first failure's timeline, or whatever else the attempt has, painted.
std::vector<std::string> paint_attempt(const Attempt& attempt, Look look);

/// The loop in the current workspace, in whichever form suits; or with `json`, just its state.
void run_loop(const Course& course, bool json);

/// The loop on the whole terminal, until the learner quits.
void run_on_screen(Session& session);

/// The loop as plain lines, taking its keys a line at a time, until its input ends.
void run_in_lines(Session& session);

}  // namespace lockstep::workbook
