#include "service/arena/settings.hpp"

#include <fmt/format.h>

#include <charconv>

#include "resolver/json/writer.hpp"

namespace riposte {
namespace {

namespace chrono = std::chrono;

constexpr auto kSystems = std::to_array<std::string_view>({"elo", "glicko2", "ladder"});
constexpr auto kTies = std::to_array<std::string_view>({"joined", "reached"});
constexpr auto kPeriods = std::to_array<std::string_view>({"week", "month"});
constexpr auto kWeekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
/// Every month has it.
constexpr std::int64_t kLastDayOfMonth = 28;
constexpr std::int64_t kMostCount = 1'000'000;
constexpr std::int64_t kMostHours = 8'784;
constexpr std::int64_t kMostDays = 3'660;

std::int64_t whole(const std::optional<Input>& input, std::int64_t least, std::int64_t most, std::int64_t usual = 0) {
  return input ? input->whole(least, most).value_or(usual) : usual;
}

/// Calls `read` on the object under `key`, if there is one.
void read_section(InputObject& parent, std::string_view key, const std::function<void(InputObject&)>& read) {
  const auto input = parent.optional(key);
  if (!input) return;
  InputObject section{*input};
  read(section);
  section.finish();
}

chrono::minutes time_of_day(const std::optional<Input>& input) {
  if (!input || !input->text()) return {};
  if (const auto time = parse_time("1970-01-01T" + input->json().text() + ":00Z"))
    return chrono::floor<chrono::minutes>(time->time_since_epoch());
  input->fail_type(R"(a time of day, such as "04:00")");
  return {};
}

std::string time_of_day_text(chrono::minutes time) {
  return fmt::format("{:02}:{:02}", time.count() / 60, time.count() % 60);
}

void read_rating_system(InputObject& object, RatingRules& rules) {
  if (const auto system = object.optional("system")) {
    rules.system = static_cast<RatingRules::System>(system->choice("rating system", kSystems).value_or(0));
  }
  if (rules.is_ladder()) return;
  rules.start.value = read_real(object, "start", -kMostRating, kMostRating, rules.start.value);
  rules.defender_loss_weight = read_real(object, "defender_loss_weight", 0, 1, rules.defender_loss_weight);
  if (const auto floor = object.optional("floor")) {
    rules.floor = read_real(object, "floor", -kMostRating, kMostRating, 0);
    if (rules.floor > rules.start.value)
      floor->fail(fmt::format("must not be above `start`, which is {}", rules.start.value));
  }
  if (const auto ties = object.optional("ties")) rules.first_to_reach_leads = ties->choice("rule for ties", kTies) == 1;
  if (rules.is_glicko2()) {
    rules.start.deviation = read_real(object, "deviation", 1, 1'000, 350);
    rules.start.volatility = read_real(object, "volatility", 0.001, 1, 0.06);
    rules.tau = read_real(object, "tau", 0.1, 2, rules.tau);
  } else {
    rules.k = read_real(object, "k", 0, 10'000, rules.k);
  }
}

void read_tickets(InputObject& object, ArenaSettings::Tickets& tickets) {
  tickets.per_day = whole(object.required("per_day"), 0, kMostCount);
  tickets.reset_at = time_of_day(object.optional("reset_at"));
}

void read_period(InputObject& object, const Input& every, ArenaSettings::Seasons& seasons) {
  using Period = ArenaSettings::Seasons::Period;
  if (seasons.length) every.fail("give either this or length_days");
  seasons.every = static_cast<Period>(every.choice("period", kPeriods).value_or(0));
  const auto day = object.optional("starts_on");
  if (seasons.every == Period::kMonth) {
    seasons.starts_on = whole(day, 1, kLastDayOfMonth, 1);
  } else if (day) {
    seasons.starts_on = day->choice("day of the week", kWeekdays).value_or(0);
  }
  seasons.starts_at = time_of_day(object.optional("starts_at"));
}

void read_seasons(InputObject& object, ArenaSettings::Seasons& seasons) {
  if (const auto end = object.optional("ends_at"); end && end->text()) {
    seasons.ends_at = parse_time(end->json().text());
    if (!seasons.ends_at) end->fail_type("a time such as 2030-01-31T12:00:00Z");
  }
  if (const auto days = object.optional("length_days")) seasons.length = chrono::days{whole(days, 1, kMostDays, 1)};
  if (const auto every = object.optional("every")) read_period(object, *every, seasons);
  seasons.keep = read_real(object, "keep", 0, 1, seasons.keep);
}

void write_seasons(JsonWriter& out, const ArenaSettings::Seasons& seasons) {
  out.member("keep", seasons.keep);
  if (seasons.ends_at) out.member("ends_at", time_text(*seasons.ends_at));
  if (seasons.length) out.member("length_days", seasons.length->count());
  if (!seasons.every) return;
  out.member("every", kPeriods.at(static_cast<std::size_t>(*seasons.every))).key("starts_on");
  seasons.every == ArenaSettings::Seasons::Period::kWeek ? out.value(kWeekdays.at(seasons.starts_on))
                                                         : out.value(seasons.starts_on);
  out.member("starts_at", time_of_day_text(seasons.starts_at));
}

void write_rating(JsonWriter& out, const RatingRules& rules) {
  out.member("system", kSystems.at(static_cast<std::size_t>(rules.system)));
  if (rules.is_ladder()) return;
  out.member("start", rules.start.value).member("defender_loss_weight", rules.defender_loss_weight);
  if (rules.floor) out.member("floor", *rules.floor);
  if (rules.first_to_reach_leads) out.member("ties", kTies[1]);
  if (rules.is_glicko2()) {
    out.member("deviation", rules.start.deviation)
        .member("volatility", rules.start.volatility)
        .member("tau", rules.tau);
  } else {
    out.member("k", rules.k);
  }
}

}  // namespace

double read_real(InputObject& object, std::string_view key, double least, double most, double usual) {
  const auto input = object.optional(key);
  if (!input) return usual;
  // Not through Fixed, which would round a volatility or an imported rating.
  const std::string_view digits = input->json().text();
  double value = 0;
  const bool read = input->json().is_number() && std::from_chars(digits.begin(), digits.end(), value).ec == std::errc{};
  if (read && value >= least && value <= most) return value;
  input->fail_type(fmt::format("a number from {} to {}", least, most));
  return usual;
}

ArenaSettings read_arena_settings(InputObject& object) {
  ArenaSettings settings;
  read_section(object, "rating", [&](InputObject& section) { read_rating_system(section, settings.rating); });
  read_section(object, "tickets", [&](InputObject& section) {
    read_tickets(section, settings.tickets.emplace(ArenaSettings::Tickets{}));
  });
  read_section(object, "rematch", [&](InputObject& section) {
    ArenaSettings::Rematch& rematch = settings.rematch.emplace(ArenaSettings::Rematch{});
    rematch.limit = whole(section.required("limit"), 1, kMostCount);
    rematch.window = chrono::hours{whole(section.optional("hours"), 1, kMostHours, rematch.window.count())};
  });
  read_section(object, "revenge", [&](InputObject& section) {
    ArenaSettings::Revenge& revenge = settings.revenge.emplace(ArenaSettings::Revenge{});
    revenge.window = chrono::hours{whole(section.optional("hours"), 1, kMostHours, revenge.window.count())};
    if (const auto free = section.optional("free")) revenge.free = free->boolean().value_or(true);
  });
  read_section(object, "seasons", [&](InputObject& section) { read_seasons(section, settings.seasons); });
  read_section(object, "snapshots",
               [&](InputObject& section) { settings.snapshot_at = time_of_day(section.required("daily_at")); });
  if (const auto zone = object.optional("time_zone"); zone && zone->text()) {
    const auto calendar = Calendar::in_zone(zone->json().text());
    if (!calendar) zone->fail_type(R"(a time zone that this machine knows, such as "Europe/Berlin")");
    settings.calendar = calendar.value_or(Calendar{});
  }
  if (const auto follow = object.optional("follow_latest")) settings.follows_latest = follow->boolean().value_or(false);
  return settings;
}

std::string settings_text(const ArenaSettings& settings) {
  JsonWriter out;
  write_rating(out.begin_object().key("rating").begin_object(), settings.rating);
  out.end_object();
  if (const auto& tickets = settings.tickets) {
    out.key("tickets").begin_object().member("per_day", tickets->per_day);
    out.member("reset_at", time_of_day_text(tickets->reset_at)).end_object();
  }
  if (const auto& rematch = settings.rematch) {
    out.key("rematch")
        .begin_object()
        .member("limit", rematch->limit)
        .member("hours", rematch->window.count())
        .end_object();
  }
  if (const auto& revenge = settings.revenge) {
    out.key("revenge")
        .begin_object()
        .member("hours", revenge->window.count())
        .member("free", revenge->free)
        .end_object();
  }
  write_seasons(out.key("seasons").begin_object(), settings.seasons);
  out.end_object();
  if (settings.snapshot_at)
    out.key("snapshots").begin_object().member("daily_at", time_of_day_text(*settings.snapshot_at)).end_object();
  if (!settings.calendar.is_utc()) out.member("time_zone", settings.calendar.zone_name());
  if (settings.follows_latest) out.member("follow_latest", true);
  return out.end_object().take();
}

}  // namespace riposte
