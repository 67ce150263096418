#include <fmt/format.h>

#include <random>

#include "resolver/log/stored/result_blob.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/played/replay.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

struct ReplayArguments {
  std::string database;
  std::int64_t sample = 0;
};

class ReplayAudit {
 public:
  explicit ReplayAudit(Database& database) : app_{.db = database} {}

  void check(const BattleRow& row) {
    try {
      const auto blob = app_.db.read([&](Connection& db) { return store::find_battle_blob(db, row.seq); });
      if (!blob) return;  // It was pruned a moment ago.
      const auto difference = check_replay(app_, {.row = row, .content = unpack_battle(*blob)});
      if (difference) return report(row, "differs", difference->detail, different_);
      ++same_;
    } catch (const DamagedBlob& error) {
      report(row, "is damaged", error.what(), unchecked_);
    } catch (const Problem& problem) {
      report(row, "was not checked", problem.what(), unchecked_);
    }
  }

  void conclude() const {
    print(fmt::format("{} the same, {} different, {} not checked\n", same_, different_, unchecked_));
    if (different_ + unchecked_ > 0) throw std::runtime_error("not every battle replays as it was stored");
  }

 private:
  static void report(const BattleRow& row, std::string_view finding, std::string_view detail, std::int64_t& count) {
    print(fmt::format("{} {}: {}\n", row.id, finding, detail));
    ++count;
  }

  App app_;
  std::int64_t same_ = 0;
  std::int64_t different_ = 0;
  std::int64_t unchecked_ = 0;
};

void replay_database(const ReplayArguments& arguments) {
  const auto database = open_database_to_read(arguments.database);
  ReplayAudit audit{*database};
  // Reservoir sampling: every battle is as likely as any other, in one pass over the rows.
  std::vector<BattleRow> sample;
  std::mt19937_64 dice{random_seed()};
  std::int64_t seen = 0;
  visit_battles(*database, {.status = "finished"}, {.oldest_first = true}, [&](const BattleRow& row) {
    if (arguments.sample == 0) return audit.check(row);
    const std::int64_t place = std::uniform_int_distribution<std::int64_t>{0, seen++}(dice);
    if (std::ssize(sample) < arguments.sample) {
      sample.push_back(row);
    } else if (place < arguments.sample) {
      sample[place] = row;
    }
  });
  for (const BattleRow& row : sample) audit.check(row);
  audit.conclude();
}

}  // namespace

Subcommand replay_command() {
  const auto given = std::make_shared<ReplayArguments>();
  return {.name = "replay",
          .summary = "Play the stored battles again, and report any that differ",
          .options = {database_option(given->database),
                      {"--sample", &given->sample, "Check only this many, drawn at random; 0 checks all", "N"}},
          .run = [given] { replay_database(*given); }};
}

}  // namespace riposte
