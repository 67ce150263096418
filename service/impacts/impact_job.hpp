#pragma once

#include "service/jobs/jobs.hpp"

namespace riposte {

/// Works through an impact's battles, a slice at a time. Its subject is the impact's id.
extern const JobKind kImpactJob;

}  // namespace riposte
