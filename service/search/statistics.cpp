#include "service/search/statistics.hpp"

#include <fmt/format.h>

#include <tuple>
#include <unordered_map>
#include <utility>

#include "resolver/analysis/estimate.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

constexpr std::size_t kMostGroups = 100'000;
constexpr std::size_t kMostKeyBytes = 32U << 20U;

/// Damage and healing in millionths, wide enough to sum exactly.
struct Output {
  Int128 damage = 0;
  Int128 healing = 0;

  void add(const TallyLine& line) {
    damage += line.damage.micros;
    healing += line.healing.micros;
  }
};

struct Group {
  std::int64_t battles = 0;
  /// Battles in which both sides are in the group. They say nothing of its strength, so they have no result here.
  std::int64_t mirrors = 0;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t draws = 0;
  std::int64_t rounds = 0;
  Output output;
  std::int64_t last_seq = 0;

  std::int64_t& result_of(const BattleRow& battle, Side side) {
    if (battle.outcome == "draw") return draws;
    return battle.outcome == name_of(side) ? wins : losses;
  }

  /// Call it at most once for each side of a battle.
  void add(const BattleRow& battle, Side side, const Output& done) {
    output.damage += done.damage;
    output.healing += done.healing;
    if (std::exchange(last_seq, battle.seq) == battle.seq) {
      ++mirrors;
      --result_of(battle, opposite(side));
      return;
    }
    ++battles;
    ++result_of(battle, side);
    rounds += battle.rounds;
  }
};

void write_mean(JsonWriter& out, std::string_view name, Int128 sum, std::int64_t count, double scale) {
  out.key(name).begin_object().key("mean");
  count == 0 ? out.null() : out.value(static_cast<double>(sum) / scale / static_cast<double>(count));
  out.end_object();
}

void write_figures(JsonWriter& out, const Group& group) {
  out.member("battles", group.battles).member("wins", group.wins).member("losses", group.losses);
  write_estimate(out.member("draws", group.draws).key("win_rate"), wilson(group.wins, group.battles - group.mirrors));
  write_mean(out, "rounds", group.rounds, group.battles, 1);
  write_mean(out, "damage", group.output.damage, group.battles + group.mirrors, Fixed::kScale);
  write_mean(out, "healing", group.output.healing, group.battles + group.mirrors, Fixed::kScale);
}

class Statistics {
 public:
  explicit Statistics(const StatisticsRequest& request)
      : request_(request), viewpoint_(request.side.value_or(Side::kParty)) {}

  void add(const BattleRow& battle) {
    truncated_ = total_.battles == request_.max_battles;
    if (truncated_) return;
    const std::vector<TallyLine> lines = unpack_tallies(battle.tallies);
    const Output output = output_of(lines, request_.side);
    total_.add(battle, viewpoint_, output);
    if (!request_.grouping) return;

    const auto add_to = [&](std::string_view name) { named(name).add(battle, viewpoint_, output); };
    switch (*request_.grouping) {
      case Grouping::kTemplate:
      case Grouping::kSkill: return add_lines(battle, lines);
      case Grouping::kTeam:
      case Grouping::kMatchup: return add_teams(battle, lines);
      case Grouping::kRuleset:
        return add_to(battle.ruleset_name.empty() ? battle.ruleset_hash
                                                  : fmt::format("{}@{}", battle.ruleset_name, battle.ruleset_version));
      case Grouping::kDay: return add_to(time_text(battle.created_at).substr(0, 10));
      case Grouping::kTag:
        const Json tags = Json::parse(battle.tags);
        for (const Json& tag : tags.children()) {
          if (!request_.tag_key.empty() && tag.key() != request_.tag_key) continue;
          // With a colon in a key, two tags of one battle can be spelt alike.
          Group& group = named(tag.key() + ':' + tag.text());
          if (group.last_seq != battle.seq) group.add(battle, viewpoint_, output);
        }
    }
  }

  std::string document() const {
    JsonWriter out;
    write_figures(out.begin_object(), total_);
    out.member("truncated", truncated_).member("groups", groups_.size()).key("items").begin_array();
    for (const Entry* entry : listed()) {
      const auto& [key, group] = *entry;
      write_figures(out.begin_object().key("key").raw(key), group);
      out.member("mirrors", group.mirrors);
      out.member("pick_rate", static_cast<double>(group.battles) / static_cast<double>(total_.battles)).end_object();
    }
    return out.end_array().end_object().take();
  }

 private:
  /// A group's key is JSON text.
  using Groups = std::unordered_map<std::string, Group>;
  using Entry = Groups::value_type;

  static Output output_of(const std::vector<TallyLine>& lines, std::optional<Side> side) {
    Output output;
    for (const TallyLine& line : lines) {
      if (!line.is_skill && side.value_or(line.side) == line.side) output.add(line);
    }
    return output;
  }

  bool counts(Side side) const { return request_.side.value_or(side) == side; }

  void add_lines(const BattleRow& battle, const std::vector<TallyLine>& lines) {
    for (const TallyLine& line : lines) {
      if (line.is_skill != (request_.grouping == Grouping::kSkill) || line.name.empty() || !counts(line.side)) continue;
      named(line.name).add(battle, line.side, {.damage = line.damage.micros, .healing = line.healing.micros});
    }
  }

  void add_teams(const BattleRow& battle, const std::vector<TallyLine>& lines) {
    for (const Side side : {Side::kParty, Side::kEnemy}) {
      if (!counts(side)) continue;
      JsonWriter key;
      if (request_.grouping == Grouping::kTeam) {
        write_team(key, lines, side);
      } else {
        write_team(key.begin_object().key("team"), lines, side);
        write_team(key.key("against"), lines, opposite(side));
        key.end_object();
      }
      keyed(key.take()).add(battle, side, output_of(lines, side));
    }
  }

  Group& named(std::string_view name) {
    quoted_.clear();
    append_json_string(quoted_, name);
    return keyed(quoted_);
  }

  Group& keyed(const std::string& key) {
    const auto [entry, is_new] = groups_.try_emplace(key);
    if (is_new) key_bytes_ += key.size();
    if (groups_.size() > kMostGroups || key_bytes_ > kMostKeyBytes) {
      throw InvalidInput("", fmt::format("there are more than {} groups, or {} MiB of their keys; narrow the filters, "
                                         "lower max_battles or, for tags, give tag_key",
                                         kMostGroups, kMostKeyBytes >> 20U));
    }
    return entry->second;
  }

  std::vector<const Entry*> listed() const {
    std::vector<const Entry*> entries;
    entries.reserve(groups_.size());
    for (const Entry& entry : groups_) entries.push_back(&entry);
    std::ranges::sort(entries, [&](const Entry* a, const Entry* b) {
      if (request_.grouping == Grouping::kDay) return a->first > b->first;
      return std::tie(b->second.battles, a->first) < std::tie(a->second.battles, b->first);
    });
    entries.resize(std::min(std::ssize(entries), request_.limit));
    return entries;
  }

  const StatisticsRequest& request_;
  Side viewpoint_;
  Group total_;
  bool truncated_ = false;
  Groups groups_;
  std::size_t key_bytes_ = 0;
  std::string quoted_;
};

}  // namespace

std::string statistics_document(Database& database, const StatisticsRequest& request) {
  Statistics statistics{request};
  BattleFilter filter = request.filter;
  if (filter.status.empty()) filter.status = "finished";
  if (filter.status == "finished") {
    // One more than count, to learn whether any were left out.
    visit_battles(database, filter, {.limit = request.max_battles + 1},
                  [&](const BattleRow& battle) { statistics.add(battle); });
  }
  return statistics.document();
}

}  // namespace riposte
