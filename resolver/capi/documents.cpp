#include "resolver/capi/documents.hpp"

#include <algorithm>

#include "resolver/log/digest.hpp"
#include "resolver/log/result_writer.hpp"

namespace riposte::capi {
namespace {

std::string_view status_of(const Game& game) { return game.over() ? "finished" : "waiting"; }

void write_so_far(JsonWriter& out, const Game& game, const Result& result) {
  if (game.over()) return write_summary(out, result);
  write_unit_results(out.member("rounds", result.rounds).key("units"), result);
}

void write_starting_attributes(JsonWriter& out, const Log& log) {
  out.begin_object();
  for (const UnitView& view : log.views_of(log.events.front())) {
    out.key(log.unit_ids[view.unit]).begin_object();
    for (const NamedAmount& attribute : view.attributes) out.member(log.names[attribute.name], attribute.amount);
    out.end_object();
  }
  out.end_object();
}

}  // namespace

void write_progress(JsonWriter& out, const Game& game) {
  out.begin_object().member("status", status_of(game)).member("round", game.round());
  out.member("event_count", game.event_count()).end_object();
}

void write_standing(JsonWriter& out, Session& session) {
  Game& game = session.game;
  out.begin_object().member("status", status_of(game)).member("engine", game.engine()).member("seed", session.seed);
  game.inspect([&](const Result& result) { write_so_far(out, game, result); });
  out.end_object();
}

void write_view(JsonWriter& out, Game& game, Side side, std::uint64_t first_event) {
  const Result& seen = game.view(side);
  out.begin_object().member("status", status_of(game)).member("engine", game.engine()).member("view", name_of(side));
  write_so_far(out, game, seen);
  game.write_waiting(out.key("waiting"), side);
  write_events(out.key("events"), seen.log, std::min<std::uint64_t>(first_event, seen.log.events.size()));
  out.end_object();
}

void write_round_digests(JsonWriter& out, Game& game) {
  std::vector<std::string> digests;
  game.inspect([&](const Result& result) { digests = round_digests_of(result.log); });
  // The digest of the round under way would still change.
  if (!game.over()) digests.resize(std::min<std::size_t>(digests.size(), std::max(game.round() - 1, 0)));
  out.begin_array();
  for (const std::string& digest : digests) out.value(digest);
  out.end_array();
}

void write_claim(JsonWriter& out, Game& game) {
  write_commands(out.begin_object().key("commands"), game.commands());
  out.key("claimed").begin_object();
  game.inspect([&](const Result& result) {
    out.member("outcome", result.outcome).member("digest", result.digest);
    write_starting_attributes(out.key("attributes"), result.log);
  });
  write_round_digests(out.key("round_digests"), game);
  out.end_object().end_object();
}

}  // namespace riposte::capi
