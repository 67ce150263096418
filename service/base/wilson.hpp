#pragma once

#include "resolver/simulation/estimate.hpp"
