// From a subject to its findings: search, shrink, and run the failure again to record it.
#pragma once

#include "checker/host/schedule_text.hpp"
#include "checker/strategies/search.hpp"

namespace lockstep::checker {

/// Searches `subject`, and adds how far it looked and what it found to `exploration`. `name` says
/// which check and scenario it is. True if the schedules ran out.
bool investigate(const Subject& subject, const SearchPlan& plan, ScheduleName name,
                 protocol::Exploration& exploration);

/// The two halves of investigate(), for a caller that may not want what the search finds.
SearchResult counted_search(const Subject& subject, const SearchPlan& plan,
                            protocol::Exploration& exploration);
bool conclude(const Subject& subject, const SearchPlan& plan, SearchResult result,
              ScheduleName name, protocol::Exploration& exploration);

/// Like investigate(), for the one schedule that `name` gives.
void replay(const Subject& subject, const ScheduleName& name, bool trap_at_finding,
            protocol::Exploration& exploration);

protocol::Finding as_finding(const Failure& failure, protocol::Finding timeline = {});

}  // namespace lockstep::checker
