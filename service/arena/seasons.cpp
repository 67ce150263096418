#include "service/arena/seasons.hpp"

#include <fmt/format.h>

#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/documents.hpp"
#include "service/arena/events.hpp"
#include "service/arena/ladder.hpp"
#include "service/arena/players.hpp"
#include "service/arena/settling.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"

namespace riposte {
namespace {

constexpr std::int64_t kCarrySlice = 2'000;

void carry(Connection& db, const Arena& arena, const Standing& last, const Season& next, Time now) {
  const Player player = store::player_by_id(db, last.place.player_id);
  if (player.removed) return;
  const Standing fresh{.season_id = next.id,
                       .place = last.place,
                       .shelf = shelf_of(player),
                       .rating = last.rating,
                       .last_entry = last.last_entry};
  Standing reset = fresh;
  reset.rating = soft_reset(arena.rules.rating, last.rating, arena.rules.seasons.keep);
  if (reset.rating != last.rating) {
    record_change(db, arena, fresh, reset, {.kind = "season", .season = next.number, .created_at = now});
  }
  store::insert_standing(db, reset);
}

/// Its start tells apart the seasons of format 1, whose nonce is 0.
std::string identity_of(const Arena& arena, const Season& season) {
  constexpr std::size_t kDigits = 26;
  return sha256_hex(fmt::format("{} {} {} {}", season.nonce, time_text(season.started_at), season.number, arena.name))
      .substr(0, kDigits);
}

/// Tells whether there is more to carry.
bool carry_slice(Connection& db, std::int64_t arena_id, Time now) {
  Arena arena{store::arena_by_id(db, arena_id)};
  Season season = store::season_by_id(db, arena.board_id);
  const Season next = season_after(db, season);
  const auto standings = store::standings_after(db, season.id, season.carried_to.value(), kCarrySlice);
  for (const Standing& standing : standings) store::foresee_player(db, standing.place.player_id);
  for (const Standing& standing : standings) {
    carry(db, arena, standing, next, now);
    season.carried_to = standing.place.player_id;
  }
  const bool more = std::ssize(standings) == kCarrySlice;
  if (!more) season.status = "ended";
  store::save_season(db, season);
  if (more) return true;

  arena.board_id = next.id;
  store::save_arena(db, arena);
  store::queue_event(db, kSeasonEnded.type, std::to_string(season.id), identity_of(arena, season), now);
  resume_closing_up(db, arena, now);
  for (const std::int64_t seq : store::queued_attacks(db, next.id, std::numeric_limits<std::int64_t>::max())) {
    queue_settling(db, seq, now);
  }
  close_season_if_drained(db, arena, now);
  return false;
}

JobResult carry_ratings(App& app, const Job& job) {
  const ArenaRow arena = app.db.read([&](Connection& db) { return store::arena_by_id(db, std::stoll(job.subject)); });
  return {.commit = [id = arena.id, now = app.now()](
                        Connection& db) { return carry_slice(db, id, now) ? std::optional{now} : std::nullopt; },
          .topics = {seasons_topic(arena.name)}};
}

/// It does nothing if the date has been moved, or an attack has noticed it first.
JobResult end_on_date(App& app, const Job& job) {
  return {.commit = [id = std::stoll(job.subject), now = app.now()](Connection& db) {
    Arena arena{store::arena_by_id(db, id)};
    open_season(db, arena, now);
    return std::nullopt;
  }};
}

}  // namespace

constinit const JobKind kSeasonDateJob{
    .name = "season date", .priority = JobKind::Priority::kDeadline, .work = end_on_date};
// One thread, so that the other arenas' attacks go on.
constinit const JobKind kSeasonCarryJob{
    .name = "season carry", .priority = JobKind::Priority::kDeadline, .most_threads = 1, .work = carry_ratings};

std::optional<Time> season_end(const ArenaSettings::Seasons& seasons, Time started_at, Time now) {
  if (seasons.ends_at > now) return seasons.ends_at;
  if (!seasons.length) return std::nullopt;
  const Time origin = seasons.ends_at.value_or(started_at);
  return origin + *seasons.length * ((now - origin) / *seasons.length + 1);
}

void save_open_season(Connection& db, Season& season) {
  const bool known = season.id != 0 && store::season_by_id(db, season.id).ends_at == season.ends_at;
  if (season.id == 0) season.nonce = random_nonce();
  store::save_season(db, season);
  if (season.ends_at && !known)
    store::schedule_job(db, kSeasonDateJob.name, std::to_string(season.arena_id), *season.ends_at);
}

Season open_season(Connection& db, Arena& arena, Time now) {
  Season season = store::season_by_id(db, arena.season_id);
  if (season.ends_at && *season.ends_at <= now) return end_season(db, arena, *season.ends_at, now);
  return season;
}

Season require_season(Connection& db, const Arena& arena, std::string_view number) {
  if (auto season = store::find_season(db, arena.id, parse_integer(number).value_or(0))) return std::move(*season);
  throw Problem(Problem::kNotFound, fmt::format("arena {} has no season {}; its latest is {}", quote(arena.name),
                                                quote(number), store::season_by_id(db, arena.season_id).number));
}

Season season_after(Connection& db, const Season& season) {
  return store::find_season(db, season.arena_id, season.number + 1).value();
}

Season end_season(Connection& db, Arena& arena, Time at, Time now) {
  Season season = store::season_by_id(db, arena.season_id);
  season.status = "closing";
  season.ends_at = at;
  season.last_player = store::newest_player_id(db);
  store::save_season(db, season);

  Season next{.arena_id = arena.id,
              .number = season.number + 1,
              .started_at = at,
              .ends_at = season_end(arena.rules.seasons, at, now)};
  save_open_season(db, next);
  arena.season_id = next.id;
  store::save_arena(db, arena);
  close_season_if_drained(db, arena, now);
  return next;
}

void close_season_if_drained(Connection& db, const Arena& arena, Time now) {
  if (!arena.changing_season() || !store::queued_attacks(db, arena.board_id, 1).empty()) return;
  Season season = store::season_by_id(db, arena.board_id);
  if (season.carried_to) return;
  season.carried_to = 0;
  store::save_season(db, season);
  store::enqueue_job(db, kSeasonCarryJob.name, std::to_string(arena.id), now);
}

Season load_season(App& app, std::string_view arena_name, std::string_view number) {
  return app.db.read([&](Connection& db) { return require_season(db, require_arena(db, arena_name), number); });
}

std::string list_seasons(App& app, std::string_view arena_name, const Page& page) {
  const std::int64_t before = page.after_integer(std::numeric_limits<std::int64_t>::max());
  const auto rows = app.db.read(
      [&](Connection& db) { return store::list_seasons(db, require_arena(db, arena_name).id, before, page.fetch()); });
  return page.document(rows, write_listed_season, [](const Season& row) { return std::to_string(row.number); });
}

void end_season_now(App& app, std::string_view arena_name, std::string_view number, const Once& once) {
  once.write(app, [&](Connection& db) {
    const Time now = app.now();
    Arena arena = require_arena(db, arena_name);
    const Season open = open_season(db, arena, now);
    if (require_season(db, arena, number).id == open.id) end_season(db, arena, now, now);
    return std::string{};
  });
  wake_jobs(app);
}

std::string seasons_topic(std::string_view arena) { return std::string{"seasons "}.append(arena); }

}  // namespace riposte
