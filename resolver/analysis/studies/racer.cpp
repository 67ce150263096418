#include "resolver/analysis/studies/racer.hpp"

#include <algorithm>
#include <utility>

namespace riposte::study {
namespace {

std::size_t halved(std::size_t entries, std::size_t keep) { return std::max(keep, (entries + 1) / 2); }

/// So few that the last cut is made at about `runs`.
std::int64_t opening_runs(std::size_t entries, std::size_t keep, std::int64_t runs) {
  constexpr std::int64_t kFewest = 8;
  for (entries = halved(entries, keep); entries > keep && runs >= 2 * kFewest; entries = halved(entries, keep)) {
    runs = (runs + 1) / 2;
  }
  return runs;
}

}  // namespace

Estimate Candidate::win_rate() const { return wilson(std::count(wins.begin(), wins.end(), true), runs()); }

Estimate change_between(const Candidate& from, const Candidate& to) {
  const std::int64_t runs = std::min(from.runs(), to.runs());
  std::int64_t gained = 0;
  std::int64_t lost = 0;
  for (std::int64_t run = 0; run < runs; ++run) {
    if (from.wins[run] != to.wins[run]) ++(to.wins[run] ? gained : lost);
  }
  return paired_difference(gained, lost, runs);
}

void sort_best_first(Field& field) {
  std::vector<std::pair<double, Candidate*>> rated;
  for (Candidate* candidate : field) rated.emplace_back(candidate->win_rate().value, candidate);
  std::ranges::stable_sort(rated, std::greater{}, &std::pair<double, Candidate*>::first);
  for (std::size_t i = 0; i < field.size(); ++i) field[i] = rated[i].second;
}

Racer::Racer(std::uint64_t seed, Journal& journal, HeatPlayer player)
    : seed_(seed), journal_(journal), player_(std::move(player)) {}

void Racer::play(const Field& field, std::uint64_t seed, std::int64_t runs) {
  std::vector<Heat> heats;
  std::int64_t end = read_;
  for (Candidate* candidate : field) {
    if (std::exchange(candidate->seed, seed) != seed) candidate->wins.clear();
    end += std::max<std::int64_t>(runs - candidate->runs(), 0);
    const std::int64_t unplayed = end - std::ssize(journal_.wins);
    const Heat heat{candidate, std::max(candidate->runs(), runs - unplayed), runs};
    if (heat.first < heat.end) heats.push_back(heat);
  }
  journal_.expected = std::max(journal_.expected, end);
  if (!heats.empty()) player_(heats, journal_);
  for (Candidate* candidate : field) {
    while (candidate->runs() < runs) candidate->wins.push_back(journal_.wins[read_++]);
  }
}

Field Racer::race(Field field, std::uint64_t seed, std::int64_t first, std::int64_t last,
                  const std::function<void(Field&)>& thin) {
  for (std::int64_t runs = first; !field.empty(); runs *= 2) {
    play(field, seed, std::min(runs, last));
    thin(field);
    if (runs >= last) break;
  }
  return field;
}

Field Racer::best_of(Field field, std::size_t keep, std::int64_t runs) {
  if (field.size() <= keep) return field;
  const std::int64_t first = opening_runs(field.size(), keep, runs);
  field = race(std::move(field), fresh_seed(), first, runs, [keep](Field& left) {
    sort_best_first(left);
    left.resize(halved(left.size(), keep));
  });
  field.resize(keep);
  return field;
}

std::int64_t Racer::cost_of_best(std::size_t entries, std::size_t keep, std::int64_t runs) {
  std::int64_t battles = 0;
  if (entries <= keep) return battles;
  for (std::int64_t done = 0, next = opening_runs(entries, keep, runs); done < runs; next = std::min(2 * next, runs)) {
    battles += static_cast<std::int64_t>(entries) * (next - std::exchange(done, next));
    entries = halved(entries, keep);
  }
  return battles;
}

}  // namespace riposte::study
