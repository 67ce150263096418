#pragma once

#include <string>
#include <string_view>

#include "service/app/app.hpp"

namespace riposte {

/// What a client needs beside the log to draw a battle. It holds no secret, so a `waiting` battle has it too.
std::string battle_scene(App& app, std::string_view id);

}  // namespace riposte
