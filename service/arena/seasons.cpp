#include "service/arena/seasons.hpp"

#include <fmt/format.h>

#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "service/arena/attack_store.hpp"
#include "service/arena/dates.hpp"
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

constexpr std::int64_t kCarrySlice = 500;

void carry(Connection& db, const Arena& arena, const Standing& last, const Player& player, const Season& next,
           Time now) {
  if (player.removed) return;
  const Standing fresh{.board = {next.id, last.board.group},
                       .player_id = player.id,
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

void finish_closing(Connection& db, Arena& arena, const Season& season, const Season& next, Time now) {
  arena.board_id = next.id;
  store::save_arena(db, arena);
  store::queue_event(db, kSeasonEnded.type, std::to_string(season.id), identity_of(arena, season), now);
  resume_closing_up(db, arena, now);
  for (const std::int64_t seq : store::queued_attacks(db, next.id, std::numeric_limits<std::int64_t>::max())) {
    queue_settling(db, arena, seq, now);
  }
}

/// Tells whether there may be more to carry.
bool carry_slice(Connection& db, std::int64_t arena_id, Time now) {
  db.lock(fmt::format("carry {}", arena_id));
  Arena arena = hold_arena(db, arena_id, LockMode::kShared);
  if (arena.is_deleted || !arena.changing_season() || !store::queued_attacks(db, arena.board_id, 1).empty())
    return false;
  Season season = store::season_by_id(db, arena.board_id);
  const Season next = season_after(db, season);
  const auto next_players = [&] {
    return list_of(store::standings_after(db, season.id, season.carried_to.value_or(0), kCarrySlice),
                   &Standing::player_id);
  };
  std::vector<std::int64_t> ids = next_players();
  if (std::ssize(ids) < kCarrySlice || ids.back() > season.last_player) {
    // Among the newest players, one may still be joining.
    lock_arena(db, arena.name, LockMode::kAlone);
    ids = next_players();
  }
  const PlayersById players = store::hold_players(db, ids);
  db.reserve("arena_history", std::ssize(ids));
  for (const Standing& standing : store::find_standings(db, season.id, ids)) {
    carry(db, arena, standing, players.at(standing.player_id), next, now);
    season.carried_to = standing.player_id;
  }
  if (std::ssize(ids) < kCarrySlice) season.status = "ended";
  store::save_season(db, season);
  if (season.status == "ended") finish_closing(db, arena, season, next, now);
  return true;
}

JobResult carry_ratings(App& app, const Job& job) {
  const ArenaRow arena = app.db.glance([&](Connection& db) { return store::arena_by_id(db, std::stoll(job.subject)); });
  JobResult result = in_slices(app, [id = arena.id](Connection& db, Time now) { return carry_slice(db, id, now); });
  result.topics = {seasons_topic(arena.name), std::string{kResultsTopic}};
  return result;
}

}  // namespace

// One thread, so that the other arenas' attacks go on.
constinit const JobKind kSeasonCarryJob{.name = "season carry", .most_threads = 1, .work = carry_ratings};

void save_open_season(Connection& db, Season& season) {
  const bool known = season.id != 0 && store::season_by_id(db, season.id).ends_at == season.ends_at;
  if (season.id == 0) season.nonce = random_nonce();
  store::save_season(db, season);
  if (season.ends_at && !known) schedule_date(db, season.arena_id, *season.ends_at);
}

Season require_season(Connection& db, const Arena& arena, std::string_view number) {
  if (auto season = store::find_season(db, arena.id, parse_integer(number).value_or(0))) return std::move(*season);
  throw Problem(Problem::kNotFound, fmt::format("arena {} has no season {}; its latest is {}", quote(arena.name),
                                                quote(number), arena.season));
}

Season season_after(Connection& db, const Season& season) {
  return store::find_season(db, season.arena_id, season.number + 1).value();
}

void end_season(Connection& db, Arena& arena, Time at, Time now) {
  Season season = store::season_by_id(db, arena.season_id);
  season.status = "closing";
  season.ends_at = at;
  season.last_player = store::newest_player_id(db);
  store::save_season(db, season);

  Season next{
      .arena_id = arena.id, .number = season.number + 1, .started_at = at, .ends_at = season_end(arena.rules, at, now)};
  save_open_season(db, next);
  arena.season_id = next.id;
  arena.season = next.number;
  arena.season_ends_at = next.ends_at;
  store::save_arena(db, arena);
  carry_if_drained(db, arena, now);
}

// The job looks for itself, since two writes that finish the last attacks may not see each other.
void carry_if_drained(Connection& db, const Arena& arena, Time now) {
  if (arena.changing_season()) store::enqueue_job(db, kSeasonCarryJob.name, std::to_string(arena.id), now);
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

void end_season_now(App& app, std::string_view arena_name, std::string_view number, const Author& author,
                    const Once& once) {
  once.write(app, [&](Connection& db) {
    const Time now = app.now();
    lock_arena(db, arena_name, LockMode::kAlone);
    Arena arena = open_arena(db, arena_name, now);
    if (require_season(db, arena, number).id != arena.season_id) return std::string{};
    AuditedChange change = change_to(arena, "season.end");
    change.before = audited_state("season", arena.season);
    end_season(db, arena, now, now);
    change.after = audited_state("season", arena.season);
    store::audit(db, author, change, now);
    return std::string{};
  });
  wake_jobs(app);
}

std::string seasons_topic(std::string_view arena) { return std::string{"seasons "}.append(arena); }

}  // namespace riposte
