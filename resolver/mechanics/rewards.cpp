#include "resolver/mechanics/rewards.hpp"

#include <map>

#include "resolver/json/writer.hpp"
#include "resolver/mechanics/evaluate.hpp"
#include "resolver/mechanics/results.hpp"
#include "resolver/mechanics/score.hpp"
#include "resolver/mechanics/survivors.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

class Spoils {
 public:
  explicit Spoils(Battle& battle) : battle_(battle), rules_(*battle.rules), symbols_(battle.setup->symbols) {
    // Or a party that was about to die would do better to lie.
    if (battle.reason == word("invalid_claim") && battle.outcome != word("party")) return;
    for (const UnitId id : battle.side(Side::kParty).members) {
      const Unit& unit = battle.units[id];
      // A pet can't be posted without its owner.
      if (unit.alive() && !unit.summoned() && battle.units[battle.owner_of(id)].alive())
        survivors_.push_back({id, unit.level, unit.spec->xp.value, kZero});
    }
  }

  std::string text() {
    std::vector<std::pair<std::string_view, void (Spoils::*)()>> parts;
    if (!rules_.battle.score.empty()) parts.emplace_back("score", &Spoils::write_score);
    if (battle_.setup->has_results()) parts.emplace_back("results", &Spoils::write_results);
    if (battle_.setup->lists_survivors()) {
      parts.emplace_back("rewards", &Spoils::write_rewards);
      parts.emplace_back("survivors", &Spoils::list_survivors);
    }
    JsonWriter all;
    all.begin_object();
    std::size_t done = 0;
    try {
      for (; done < parts.size(); ++done) {
        out_ = {};
        (this->*parts[done].second)();
        all.key(parts[done].first).raw(out_.take());
      }
    } catch (const WorkLimitReached&) {
      all.key("past_work_limit").begin_array();
      for (; done < parts.size(); ++done) all.value(parts[done].first);
      all.end_array();
    }
    return all.end_object().take();
  }

 private:
  void write_score() {
    const std::array<Fixed, 2> totals = score_of(battle_);
    out_.begin_object().member("party", totals[0]).member("enemy", totals[1]).end_object();
  }

  void write_results() {
    out_.begin_object();
    for (const NamedResult& result : named_results(*battle_.setup))
      out_.member(result.name, result_value(battle_, result));
    out_.end_object();
  }

  void list_survivors() { write_survivors(out_, battle_, survivors_); }

  void roll(const LootTable* table, UnitId self) {
    if (table == nullptr) return;
    const Context context = Context::of(self);
    std::vector<Fixed> weights;
    battle_.spend_work(work::of(table->entries.size()));
    weights.reserve(table->entries.size());
    for (const LootEntry& entry : table->entries) weights.push_back(evaluate(battle_, entry.weight, context));
    for (std::int64_t left =
             std::min<std::int64_t>(evaluate_amount(battle_, table->rolls, context).whole(), limits::kHits);
         left > 0; --left) {
      battle_.spend_work(work::kKept + work::of(weights.size()));
      const auto drawn =
          draw_by_weight(battle_.dice, weights.size(), [&](std::size_t place) { return weights[place]; });
      if (!drawn || table->entries[*drawn].item == Symbol::kNone) continue;
      const Fixed count = evaluate_amount(battle_, table->entries[*drawn].count, context);
      if (count) loot_[symbols_.text(table->entries[*drawn].item)] += count;
    }
  }

  /// Gives the experience.
  Fixed plunder() {
    Fixed xp;
    for (const UnitId id : battle_.side(Side::kEnemy).members) {
      const Unit& unit = battle_.units[id];
      if (unit.alive() || unit.summoned()) continue;
      if (unit.spec->xp_reward != nullptr) xp += evaluate_amount(battle_, *unit.spec->xp_reward, Context::of(id));
      roll(unit.spec->loot, id);
    }
    if (battle_.field.encounter != nullptr) roll(battle_.field.encounter->loot, UnitId{});
    return xp;
  }

  void grow(Survivor& growth, Fixed xp) {
    constexpr int kMostLevels = 1'000;
    growth.gained = xp;
    growth.xp += xp;
    const std::optional<Formula>& curve = rules_.battle.level_curve;
    for (int gained = 0; curve && gained < kMostLevels && growth.level < rules_.battle.max_level; ++gained) {
      battle_.stack.lets.assign(1, Fixed::from_whole(growth.level));
      const Fixed needed = std::max(evaluate_amount(battle_, *curve, Context::of(growth.unit)), kOne);
      if (growth.xp < needed) return;
      growth.xp -= needed;
      ++growth.level;
    }
  }

  void write_rewards() {
    if (const auto seed = battle_.setup->reward_seed) battle_.dice = Dice{*seed};
    const bool won = battle_.outcome == word("party");
    const Fixed xp = won ? plunder() : kZero;
    out_.begin_object().member("xp", xp).key("loot").begin_array();
    for (const auto& [item, count] : loot_)
      out_.begin_object().member("item", item).member("count", count).end_object();
    out_.end_array().key("units").begin_array();
    for (Survivor& survivor : survivors_) {
      if (won) grow(survivor, Fixed::from_whole(xp.whole() / std::ssize(survivors_)));
      out_.begin_object()
          .member("id", battle_.setup->entrants[index_of(survivor.unit)].id)
          .member("xp_gained", survivor.gained);
      out_.member("level", survivor.level)
          .member("levels_gained", survivor.level - battle_.units[survivor.unit].level)
          .end_object();
    }
    out_.end_array().end_object();
  }

  Battle& battle_;
  const Ruleset& rules_;
  const Symbols& symbols_;
  std::vector<Survivor> survivors_;
  std::map<std::string, Fixed> loot_;
  JsonWriter out_;
};

}  // namespace

std::string spoils_of(Battle& battle) {
  if (battle.rules->battle.score.empty() && !battle.setup->has_results() && !battle.setup->lists_survivors()) return "";
  const DryRun dry_run{battle};
  const WorkBudget budget{battle, battle.bounds.spoils_work};
  // Seeded by the first word of the battle's own dice, so the length of the fight does not change the loot either.
  const Dice fought_with = std::exchange(battle.dice, Dice{Dice{battle.first_dice}.next()});
  std::string text = Spoils{battle}.text();
  battle.dice = fought_with;
  return text;
}

}  // namespace riposte
