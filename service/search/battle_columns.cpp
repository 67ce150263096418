#include "service/search/battle_columns.hpp"

#include <array>

#include "service/search/search.hpp"

namespace riposte {
namespace {

Cell team_cell(const BattleRow& row, Side side) {
  JsonWriter out;
  write_team(out, unpack_tallies(row.tallies), side);
  return out.take();
}

constexpr auto kBattleColumns = std::to_array<BattleColumn>({
    {"seq", "seq", nullptr},
    {"id", "id", [](auto& row, auto*) -> Cell { return row.id; }},
    {"created_at",
     "strftime('%Y-%m-%dT%H:%M:%S', created_at / 1000, 'unixepoch') || printf('.%03dZ', created_at % 1000)",
     [](auto& row, auto*) -> Cell { return time_text(row.created_at); }},
    {"status", "status", [](auto& row, auto*) -> Cell { return std::string{name_of(row.status)}; }},
    {"ruleset_name", "ruleset_name", [](auto& row, auto*) { return text_or_nothing(row.ruleset_name); }},
    {"ruleset_version", "ruleset_version",
     [](auto& row, auto*) { return row.ruleset_name.empty() ? Cell{} : row.ruleset_version; }},
    {"ruleset_hash", "(SELECT hash FROM ruleset_texts t WHERE t.id = ruleset_text_id)",
     [](auto& row, auto*) -> Cell { return row.ruleset_hash; }},
    {"seed", "shown_seed(seq)",
     [](auto& row, auto*) { return row.shows_seed() ? static_cast<std::int64_t>(row.seed) : Cell{}; }},
    {"arena", "arena", [](auto& row, auto*) { return text_or_nothing(row.arena); }},
    {"party_id", "party_id", [](auto& row, auto*) { return text_or_nothing(row.side_ids[0]); }},
    {"enemy_id", "enemy_id", [](auto& row, auto*) { return text_or_nothing(row.side_ids[1]); }},
    {"party_team", "", [](auto& row, auto*) { return team_cell(row, Side::kParty); }},
    {"enemy_team", "", [](auto& row, auto*) { return team_cell(row, Side::kEnemy); }},
    {"outcome", "outcome", [](auto& row, auto*) { return text_or_nothing(row.outcome); }},
    {"reason", "", [](auto&, auto* result) { return result != nullptr ? result->reason : Cell{}; }},
    {"rounds", "rounds", [](auto& row, auto*) -> Cell { return std::int64_t{row.rounds}; }},
    {"digest", "", [](auto&, auto* result) { return result != nullptr ? result->digest : Cell{}; }},
    {"tags", "tags", [](auto& row, auto*) -> Cell { return row.tags; }},
    {"verdict", "verdict", [](auto& row, auto*) { return text_or_nothing(row.verdict); }},
});

}  // namespace

std::span<const BattleColumn> battle_columns() { return kBattleColumns; }

}  // namespace riposte
