#pragma once

#include "service/jobs/jobs.hpp"

namespace riposte {

/// Works on claimed jobs of one kind and commits them. Gives how many it had time for; the rest stay in the queue.
std::size_t run_batch(App& app, const JobKind& kind, const std::vector<Job>& jobs);

}  // namespace riposte
