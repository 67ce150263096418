#include "resolver/core/text.hpp"
#include "resolver/json/writer.hpp"
#include "service/audit/audit.hpp"
#include "service/base/encoding.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/retention/prune.hpp"

namespace riposte {
namespace {

struct PruneArguments {
  std::string database;
  std::string age;
  std::string before;
  PruneOrder order;
};

std::chrono::hours read_age(std::string_view age) {
  constexpr std::int64_t kMostUnits = 1'000'000;
  const std::int64_t count = parse_integer(age.substr(0, age.size() - 1)).value_or(0);
  if (count < 1 || count > kMostUnits || !(age.ends_with('d') || age.ends_with('h'))) {
    throw BadInput("riposte: --older-than takes from 1 to 1,000,000 days or hours, such as 90d or 12h, not " +
                   quote(age));
  }
  return std::chrono::hours{age.ends_with('d') ? count * 24 : count};
}

Time read_cutoff(const PruneArguments& arguments, Time now) {
  if (arguments.age.empty() == arguments.before.empty())
    throw BadInput("riposte: give either --older-than or --before");
  if (!arguments.age.empty()) return std::max(now - read_age(arguments.age), Time{});
  const auto time = parse_time(arguments.before);
  if (!time)
    throw BadInput("riposte: --before takes a time such as 2025-01-31T12:00:00Z, not " + quote(arguments.before));
  if (*time > now)
    throw BadInput("riposte: --before " + time_text(*time) + " is in the future, and would take everything");
  return *time;
}

void run_prune(const PruneArguments& arguments) {
  const Time now = system_time();
  PruneOrder order = arguments.order;
  order.author = checked(order.author);
  order.cutoff = read_cutoff(arguments, now);
  const Pruned pruned = prune(*open_existing_database(arguments.database, !order.dry_run), order, now);

  JsonWriter out;
  out.begin_object().member("dry_run", order.dry_run).member("before", time_text(order.cutoff));
  out.member("battles", pruned.battles).member("attacks", pruned.attacks);
  out.member("history_entries", pruned.history_entries).member("impacts", pruned.impacts);
  out.member("studies", pruned.studies).member("snapshots", pruned.snapshots).member("results", pruned.results);
  out.member("audit_entries", pruned.audit_entries);
  out.member("failed_deliveries", pruned.failed_deliveries).member("defenses", pruned.defenses);
  out.member("inline_rulesets", pruned.inline_rulesets).member("undelivered_events", pruned.undelivered_events);
  print(out.end_object().take() + '\n');
}

}  // namespace

Subcommand prune_command() {
  const auto given = std::make_shared<PruneArguments>();
  return {.name = "prune",
          .summary = "Delete old battles, attacks and history, in small batches",
          .options = {{"--older-than", &given->age, "What ended this long ago, such as 90d or 12h", "AGE"},
                      {"--before", &given->before, "Or what ended before this time", "TIME"},
                      {"--dry-run", &given->order.dry_run, "Count, and delete nothing"},
                      {"--batch", &given->order.batch, "The most rows in a commit", "N", "", 1, 100'000},
                      {"--audit", &given->order.with_audit, "Delete old entries of the audit trail too"},
                      note_option(given->order.author.note),
                      database_option(given->database)},
          .run = [given] { run_prune(*given); }};
}

}  // namespace riposte
