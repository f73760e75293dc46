// What a state graph says about each of its nodes and moves.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "checker/host/route.hpp"
#include "protocol/state_graph.hpp"

namespace lockstep::checker {

/// Merges the timelines of many runs, each of which numbers its objects in its own way, into one.
class GraphNotes {
public:
    /// The next two describe this run. It has just ended, so its threads and objects still exist.
    void begin_run(Journey& journey);
    protocol::GraphNode describe_node(const Journey& journey);
    /// Gives the indices of those that a player is told of.
    std::vector<int> add_steps(const std::vector<Step>& steps);

    /// Adds the timeline, and puts each node's moves in order.
    protocol::StateGraph finish(protocol::StateGraph graph);

private:
    /// An object's kind, where it or its heap block was made, and its offset or fixed address.
    using Birthplace = std::tuple<std::string, protocol::Stack, std::uintptr_t>;
    /// A global is known by its address; anything else by its birthplace, and how manyth.
    using ObjectKey = std::pair<Birthplace, int>;
    using StepKey = std::tuple<int, protocol::Stack, std::string, int, std::string>;

    static Birthplace birthplace_of(Recorder& recorder, std::size_t id);
    int add_object(const ObjectKey& key, const protocol::ObjectInfo& object);
    int add_step(const Step& step);
    int add_step_of_run(Step step);
    protocol::ThreadState describe_thread(const Thread& thread, bool all_ended);

    protocol::Finding merged_;
    std::map<ObjectKey, int> object_index_;
    std::map<StepKey, int> step_index_;

    std::vector<int> merged_object_;  ///< for each of this run's
};

}  // namespace lockstep::checker
