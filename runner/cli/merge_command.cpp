#include "classroom/merge.hpp"
#include "cli/class_output.hpp"

namespace lockstep::cli {
namespace {

class MergeCommand : public Command {
public:
    MergeCommand() : Command("merge", "Join the shards of a class into the results of one run") {}

    void declare(Parameters& parameters) override {
        parameters.argument("SHARD", shards_, "The --out folder of each `grade --shard`")
            .required();
        output_.declare(parameters);
    }

    int run(const Context& context) override {
        const std::vector<classroom::ResultStore> shards(shards_.begin(), shards_.end());
        classroom::AdjustmentFile adjustments;
        if (const auto first = shards.front().load_run()) {
            output_.load_roster(first->assignment);
            adjustments = output_.load_adjustments(first->assignment);
        }
        return output_.publish(
            [&](const classroom::ResultStore& store) {
                return classroom::merge_shards(shards, store, adjustments);
            },
            context);
    }

private:
    std::vector<std::filesystem::path> shards_;
    ClassOutput output_;
};

const Registration<MergeCommand> merge_command;

}  // namespace
}  // namespace lockstep::cli
