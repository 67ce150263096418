#pragma once

#include <string>

#include "service/app/app.hpp"
#include "service/base/text_stream.hpp"

namespace riposte {

/// All that is stored about a player, as one JSON object. It looks where an erasure does. Throws InvalidInput.
TextStream player_data(App& app, const std::string& player);

}  // namespace riposte
