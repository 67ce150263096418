#pragma once

#include "resolver/capi/session.hpp"

// The answers that riposte.h describes.
namespace riposte::capi {

void write_progress(JsonWriter& out, const Game& game);
void write_standing(JsonWriter& out, Session& session);
void write_view(JsonWriter& out, Game& game, Side side, std::uint64_t first_event);
void write_round_digests(JsonWriter& out, Game& game);
void write_claim(JsonWriter& out, Game& game);

}  // namespace riposte::capi
