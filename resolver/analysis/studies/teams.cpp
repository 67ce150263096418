// The best teams in a pool: a survey of random ones, a race among the likely ones, and swaps in the winner.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "resolver/analysis/studies/survey.hpp"

namespace riposte::study {
namespace {

/// In one race.
constexpr std::size_t kMostEntries = 512;
constexpr std::size_t kTeamsListed = 10;
constexpr std::size_t kPairsTested = 5;
/// Rounds of swapping one member of the best team.
constexpr std::int64_t kMostClimbs = 4;

struct Entry : Candidate {
  Team team;
};

struct Synergy {
  Pair pair;
  Estimate extra;
};

/// How many battles each part takes.
struct Effort {
  Effort(const Pool& pool, std::int64_t confirming) : runs(confirming) {
    // Enough for each member to be in, and out of, twice as many teams as there are runs.
    const std::size_t rarer = std::min(pool.team_size(), pool.size() - pool.team_size());
    survey = 2 * runs * static_cast<std::int64_t>(std::min<std::size_t>(pool.size() / rarer, 16));
    const std::size_t teams = pool.all_teams(kMostEntries).size();
    const std::size_t swaps =
        std::min(kMostEntries, pool.team_size() * (pool.size() - pool.team_size()) + kTeamsListed);
    first_race = Racer::cost_of_best(teams == 0 ? kMostEntries : teams, kTeamsListed, race_runs());
    climb = teams == 0 ? Racer::cost_of_best(swaps, kTeamsListed, race_runs()) : 0;
    listing = static_cast<std::int64_t>(teams == 0 ? kTeamsListed : std::min(teams, kTeamsListed)) * runs;
  }

  std::int64_t race_runs() const { return runs / 4; }
  std::int64_t pair_runs() const { return runs / 2; }
  std::int64_t pairs(std::size_t count) const { return 4 * static_cast<std::int64_t>(count) * pair_runs(); }
  std::int64_t most() const { return survey + pairs(kPairsTested) + first_race + kMostClimbs * climb + listing; }

  std::int64_t runs;
  std::int64_t survey;
  std::int64_t first_race;
  std::int64_t climb;
  std::int64_t listing;
};

class Picker {
 public:
  Picker(const Pool& pool, const Effort& effort, Racer& racer) : pool_(pool), effort_(effort), racer_(racer) {}

  void answer(JsonWriter& out) {
    const std::int64_t racing = effort_.first_race + 2 * effort_.climb + effort_.listing;
    racer_.expect(effort_.survey + effort_.pairs(kPairsTested) + racing);
    const Survey survey{pool_, racer_, effort_.survey};
    const std::vector<Lift> lifts = survey.lifts();
    const std::vector<Synergy> synergies = test_pairs(survey.likely_pairs(kPairsTested));

    racer_.expect(racing);
    std::vector<Team> teams = pool_.all_teams(kMostEntries);
    const bool is_sampled = teams.empty();
    teams = best_of(is_sampled ? likely_teams(survey, lifts, synergies) : teams);
    for (std::int64_t climbs = 0; is_sampled && climbs < kMostClimbs; ++climbs) {
      racer_.expect(effort_.climb + effort_.listing);
      const Team leader = teams.front();
      teams = best_of(with_swaps(teams));
      if (teams.front() == leader) break;
    }
    racer_.expect(effort_.listing);
    std::vector<Entry> entries = entries_of(teams);
    Field field = field_of(entries);
    racer_.confirm(field, effort_.runs);
    sort_best_first(field);

    out.member("against", pool_.meets_itself() ? "teams" : "enemy").member("sampled", is_sampled);
    out.key("teams").begin_array();
    for (const Candidate* entry : field) write_group(out, team_in(entry), "win_rate", entry->win_rate());
    out.end_array().key("units").begin_array();
    for (const auto& [place, lift] : lifts) {
      write_estimate(out.begin_object().member("id", pool_.id(place)).key("lift"), lift);
      out.end_object();
    }
    out.end_array().key("pairs").begin_array();
    for (const auto& [pair, extra] : synergies) write_group(out, {pair.first, pair.second}, "synergy", extra);
    out.end_array();
  }

 private:
  static const Team& team_in(const Candidate* entry) { return static_cast<const Entry*>(entry)->team; }

  std::vector<Entry> entries_of(const std::vector<Team>& teams) {
    const std::uint64_t rivals_seed = racer_.fresh_seed();
    std::vector<Entry> entries;
    entries.reserve(teams.size());
    for (const Team& team : teams) {
      entries.push_back({pool_.candidate([team](std::int64_t) { return team; }, false, rivals_seed), team});
    }
    return entries;
  }

  /// Races the first of these that differ.
  std::vector<Team> best_of(const std::vector<Team>& teams) {
    std::set<Team> seen;
    std::vector<Team> distinct;
    for (const Team& listed : teams) {
      Team team = pool_.canonical(listed);
      if (distinct.size() < kMostEntries && seen.insert(team).second) distinct.push_back(std::move(team));
    }
    std::vector<Entry> entries = entries_of(distinct);
    std::vector<Team> best;
    for (const Candidate* entry : racer_.best_of(field_of(entries), kTeamsListed, effort_.race_runs())) {
      best.push_back(team_in(entry));
    }
    return best;
  }

  /// Teams of high lift, some built around a good pair, and some that have won without either.
  std::vector<Team> likely_teams(const Survey& survey, const std::vector<Lift>& lifts,
                                 const std::vector<Synergy>& synergies) {
    Team by_lift;
    for (const Lift& each : lifts) {
      std::size_t place = each.place;
      do by_lift.push_back(place);
      while (++place < pool_.size() && pool_.is_copy(place));
    }
    std::vector<Team> teams{by_lift};
    for (const auto& [pair, extra] : synergies) {
      const auto is_in_pair = [&pair = pair](std::size_t place) { return place == pair.first || place == pair.second; };
      std::ranges::stable_partition(teams.emplace_back(by_lift), is_in_pair);
    }
    // Each place slips down the order by a random amount, which grows from team to team.
    Dice dice{racer_.fresh_seed()};
    std::vector<std::int64_t> ranks(pool_.size());
    for (std::size_t i = 0; i < kMostEntries / 2; ++i) {
      const auto slip = static_cast<std::int64_t>(4 + 4 * i * pool_.size() / kMostEntries);
      for (std::int64_t rank = 0; const std::size_t place : by_lift) ranks[place] = rank++ + dice.below(slip);
      std::ranges::stable_sort(teams.emplace_back(by_lift), {}, [&](std::size_t place) { return ranks[place]; });
    }
    for (Team& winner : survey.winners(kMostEntries)) teams.push_back(std::move(winner));
    return teams;
  }

  /// The teams, and then the first with each one member changed, in a random order in case there are too many.
  std::vector<Team> with_swaps(std::vector<Team> teams) {
    const Team leader = teams.front();
    std::vector<std::pair<std::size_t, std::uint16_t>> swaps;
    for (std::size_t place = 0; place < pool_.size(); ++place) {
      if (std::ranges::binary_search(leader, place)) continue;
      for (std::size_t seat = 0; seat < leader.size(); ++seat) swaps.emplace_back(seat, place);
    }
    Dice dice{racer_.fresh_seed()};
    while (!swaps.empty() && teams.size() < 2 * kMostEntries) {
      std::swap(swaps[dice.below(std::ssize(swaps))], swaps.back());
      teams.emplace_back(leader)[swaps.back().first] = swaps.back().second;
      swaps.pop_back();
    }
    return teams;
  }

  /// In each run, a random team plays with both of the pair, with each alone, and with neither.
  Estimate test_pair(const Pair& pair, const std::vector<Synergy>& found) {
    // A good pair in their places would flatter them, so one of each sits out, if the pool can spare it.
    std::set<std::size_t> left_out{pair.first, pair.second};
    for (const Synergy& other : found) {
      if (pool_.team_size() + left_out.size() == pool_.size()) break;
      left_out.insert(left_out.contains(other.pair.first) ? other.pair.second : other.pair.first);
    }
    const std::uint64_t teams_seed = racer_.fresh_seed();
    const std::uint64_t rivals_seed = racer_.fresh_seed();
    const auto candidate = [&](bool has_first, bool has_second) {
      const auto team = [=, &pool = pool_](std::int64_t run) {
        Team places = pool.shuffled(Dice{simulation::run_seed(teams_seed, run)}, pool.team_size() + left_out.size());
        std::erase_if(places, [&](std::size_t place) { return left_out.contains(place); });
        if (has_first) places[0] = pair.first;
        if (has_second) places[1] = pair.second;
        return pool.team_of(std::move(places));
      };
      return pool_.candidate(team, true, rivals_seed);
    };
    std::array four{candidate(true, true), candidate(true, false), candidate(false, true), candidate(false, false)};
    racer_.confirm(field_of(four), effort_.pair_runs());
    std::int64_t sum = 0;
    std::int64_t squares = 0;
    for (std::int64_t run = 0; run < effort_.pair_runs(); ++run) {
      const auto won = [&](std::size_t which) -> std::int64_t { return four[which].wins[run] ? 1 : 0; };
      const std::int64_t extra = won(0) - won(1) - won(2) + won(3);
      sum += extra;
      squares += extra * extra;
    }
    return paired_interaction(sum, squares, effort_.pair_runs());
  }

  /// Those that hold up, best first.
  std::vector<Synergy> test_pairs(const std::vector<Pair>& pairs) {
    std::vector<Synergy> synergies;
    for (const Pair& pair : pairs) {
      if (const Estimate extra = test_pair(pair, synergies); extra.low > 0) synergies.push_back({pair, extra});
    }
    std::ranges::stable_sort(synergies, std::greater{}, [](const Synergy& each) { return each.extra.value; });
    return synergies;
  }

  void write_group(JsonWriter& out, const Team& team, std::string_view key, const Estimate& estimate) const {
    out.begin_object().key("units").begin_array();
    for (const std::size_t place : team) out.value(pool_.id(place));
    write_estimate(out.end_array().key(key), estimate);
    out.end_object();
  }

  const Pool& pool_;
  const Effort& effort_;
  Racer& racer_;
};

Inquiry read_picking(const Subject& subject, InputObject& options) {
  std::optional<Pool> pool = Pool::read(subject, options);
  if (!pool) return {};
  const Effort effort{*pool, subject.runs};
  return {.answer =
              [pool = std::move(*pool), effort](Racer& racer, JsonWriter& out) {
                Picker{pool, effort, racer}.answer(out);
              },
          .most_battles = effort.most()};
}

}  // namespace

const Tool kTeams{.name = "teams", .usual_runs = 4'000, .read = read_picking};

}  // namespace riposte::study
