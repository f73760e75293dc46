// What the learner's commands share.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "workbook/study/study.hpp"

namespace lockstep::cli {

/// A command about one exercise of the workspace: the one that is named, or else the current one.
class ExerciseCommand : public Command {
public:
    using Command::Command;

    void declare(Parameters& parameters) override;
    int run(const Context& context) final;

private:
    virtual int run_on(workbook::Study& study, const Exercise& exercise, bool json) = 0;

    std::string exercise_;
};

}  // namespace lockstep::cli
