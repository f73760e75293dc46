#include "classroom/class_run.hpp"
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
        if (const auto first = shards.front().load_run()) {
            output_.load_roster(first->assignment);
        }
        const classroom::ResultStore store(output_.folder());
        const FileLock lock = store.lock();
        output_.publish(classroom::merge_shards(shards, store), context);
        return exit_pass;
    }

private:
    std::vector<std::filesystem::path> shards_;
    ClassOutput output_;
};

const Registration<MergeCommand> registration;

}  // namespace
}  // namespace lockstep::cli
