#pragma once

#include "service/app/app.hpp"
#include "service/arena/arena_store.hpp"
#include "service/arena/settings.hpp"
#include "service/http/paging.hpp"

namespace riposte {

struct Arena : ArenaRow {
  Arena() = default;
  explicit Arena(ArenaRow row);

  /// `settings`, read.
  ArenaSettings rules;
};

/// Throws a Problem with status 404 and the likely name.
Arena require_arena(Connection& db, std::string_view name);

/// Writes its name, version, rules and settings into a new object, which stays open.
JsonWriter& begin_arena(JsonWriter& out, const ArenaRow& arena, const Season& season);

struct ArenaDocument {
  std::string text;
  std::int64_t version = 0;
  bool is_new = false;
};

ArenaDocument get_arena(App& app, std::string_view name);
std::string list_arenas(App& app, const Page& page);

}  // namespace riposte
