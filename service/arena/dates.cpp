#include "service/arena/dates.hpp"

#include "service/arena/seasons.hpp"
#include "service/arena/snapshots.hpp"

namespace riposte {
namespace {

namespace chrono = std::chrono;

/// The days that an outage has missed get their snapshots, up to this far back.
constexpr chrono::days kOldestMissedSnapshot{7};

/// A date further ahead came from a clock that was wrong.
constexpr chrono::days kFurthestSnapshot{2};

bool starts_season(const ArenaSettings::Seasons& seasons, std::int64_t day) {
  const chrono::sys_days date{chrono::days{day}};
  return seasons.starts_on == (seasons.every == ArenaSettings::Seasons::Period::kWeek
                                   ? chrono::weekday{date}.iso_encoding() - 1
                                   : static_cast<unsigned>(chrono::year_month_day{date}.day()));
}

void take_daily_snapshots(Connection& db, Arena& arena, Time now) {
  const ArenaSettings& rules = arena.rules;
  const Time first = std::max(arena.snapshot_at.value(), next_snapshot(rules, now - kOldestMissedSnapshot).value());
  for (Time at = first; at <= now; at = next_snapshot(rules, at).value()) {
    const Time date{chrono::days{rules.calendar.day_of(at, *rules.snapshot_at)}};
    take_snapshot(db, arena, "daily-" + time_text(date).substr(0, 10), at, now);
  }
  arena.snapshot_at = next_snapshot(rules, now);
  store::save_arena(db, arena);
  schedule_date(db, arena.id, *arena.snapshot_at);
}

/// It does nothing if the date has been moved, or another write has noticed it first.
JobResult work_on_dates(App& app, const Job& job) {
  return in_slices(app, [id = std::stoll(job.subject)](Connection& db, Time now) {
    Arena arena = hold_arena(db, id, LockMode::kShared);
    pass_dates(db, arena, now);
    return false;
  });
}

}  // namespace

constinit const JobKind kDatesJob{
    .name = "season date", .priority = JobKind::Priority::kDeadline, .work = work_on_dates};

Arena open_arena(Connection& db, std::string_view name, Time now) {
  lock_arena(db, name, LockMode::kShared);
  Arena arena = require_arena(db, name);
  pass_dates(db, arena, now);
  return arena;
}

void pass_dates(Connection& db, Arena& arena, Time now) {
  const bool needs_snapshot =
      arena.snapshot_at && (*arena.snapshot_at <= now || *arena.snapshot_at > now + kFurthestSnapshot);
  const bool ends_season = arena.season_ends_at && *arena.season_ends_at <= now;
  if (arena.is_deleted || !(needs_snapshot || ends_season)) return;
  lock_arena(db, arena.name, LockMode::kAlone);
  if (needs_snapshot) take_daily_snapshots(db, arena, now);
  if (ends_season) end_season(db, arena, *arena.season_ends_at, now);
}

void schedule_date(Connection& db, std::int64_t arena_id, Time date) {
  store::schedule_job(db, kDatesJob.name, std::to_string(arena_id), date);
}

std::optional<Time> next_snapshot(const ArenaSettings& settings, Time now) {
  if (!settings.snapshot_at) return std::nullopt;
  return settings.calendar.time_at(settings.calendar.day_of(now, *settings.snapshot_at) + 1, *settings.snapshot_at);
}

std::optional<Time> season_end(const ArenaSettings& settings, Time started_at, Time now) {
  const ArenaSettings::Seasons& seasons = settings.seasons;
  const Calendar& calendar = settings.calendar;
  if (seasons.ends_at > now) return seasons.ends_at;
  if (seasons.every) {
    std::int64_t day = calendar.day_of(now, seasons.starts_at) + 1;
    while (!starts_season(seasons, day)) ++day;
    return calendar.time_at(day, seasons.starts_at);
  }
  if (!seasons.length) return std::nullopt;
  const Time origin = seasons.ends_at.value_or(started_at);
  const auto time_of_day = calendar.time_of_day(origin);
  const std::int64_t first = calendar.day_of(origin);
  const std::int64_t length = seasons.length->count();
  return calendar.time_at(first + length * ((calendar.day_of(now, time_of_day) - first) / length + 1), time_of_day);
}

}  // namespace riposte
