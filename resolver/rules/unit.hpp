#pragma once

#include "resolver/rules/behaviour.hpp"
#include "resolver/rules/buff.hpp"
#include "resolver/rules/pile.hpp"
#include "resolver/rules/spoils.hpp"

namespace riposte {

/// A buff as a unit starts with it. Its id alone will do.
struct BuffEntry {
  static constexpr std::string_view kName = "starting_buff";
  static constexpr std::string_view kDoc = "A buff with the state that a unit starts with it in.";

  const Buff* buff = nullptr;
  WholeFormula stacks{1};
  std::optional<Duration> duration;
  std::vector<std::pair<std::uint32_t, Fixed>> values;
  std::optional<Amount> shield;

  void describe(auto& field) {
    field.required("buff", buff, "Which.");
    field.optional("stacks", whole(stacks, 1), "With `reapply: stack`. Default: 1.");
    field.optional("duration", duration, "What is left, of the parts that it gives. Default: all of it.");
    field.optional("values", GivenValues<Fixed>{buff != nullptr ? &buff->values.names : nullptr, values},
                   "Replace those of the buff's own.");
    field.optional("shield", shield, "What is left of its shield.");
    if (buff == nullptr) return;
    field.check(stacks.value == 1 || buff->reapply == Reapply::kStack, "stacks",
                R"('stacks' needs a buff with "reapply": "stack")");
    field.check(stacks.formula || stacks.value <= std::min(buff->max_stacks.value, buff->stack_limit), "stacks",
                "more stacks than this buff can have");
    field.check(!shield || buff->shield, "shield", "this buff has no shield");
    field.check(!duration || duration->turns == 0 || !buff->is_wide(), "duration",
                "a buff that covers many units counts 'rounds', not 'turns'");
  }
};

/// Buffs for a whole side or the field to start with.
struct WideBuffs {
  std::vector<BuffEntry> entries;
};

struct Item : Definition {
  static constexpr std::string_view kName = "item";
  static constexpr std::string_view kDoc = "Equipment.";

  Entries<AttributeId, Fixed> attributes;
  std::vector<SkillEntry> skills;
  std::vector<const Buff*> passives;

  void describe(auto& field) {
    field.optional("attributes", attributes, "Added to the wearer's base.");
    field.optional("skills", skills, "Appended to the wearer's.");
    field.optional("passives", passives, "Appended to the wearer's.");
    field.labels(tags);
  }
};

struct InlineItem : Item {
  static constexpr std::string_view kName = "inline_item";
  static constexpr std::string_view kDoc =
      "Equipment that is written out in place, such as a player's own rolled sword.";

  void describe(auto& field) {
    std::string_view own_id;
    field.optional("id", own_id, "The game's own id of it. It is not read.");
    Item::describe(field);
  }
};

/// An item of the ruleset's, or one that is written out in place.
struct Equipped {
  const Item* item = nullptr;
  std::shared_ptr<const Item> own;
};

struct Respawn {
  static constexpr std::string_view kName = "respawn";
  static constexpr std::string_view kDoc =
      "A dead unit comes back, at full HP and where it started. Meanwhile it keeps its side in the battle.";

  WholeFormula rounds;
  WholeFormula times;

  void describe(auto& field) {
    times = {limits::kCount};
    field.required("rounds", whole(rounds, 0), "How many whole rounds it stays away.", field.scope().without_dice());
    field.optional("times", whole(times, 1), "Default: always.");
  }
};

enum class Choose : std::uint8_t { kFirst, kWeighted };
inline constexpr auto kChooseNames = std::to_array<std::string_view>({"first", "weighted"});

/// A template, or a unit of a request with its template's keys beneath its own. `id` is the template's.
struct UnitSpec : Definition {
  static constexpr std::string_view kName = "template";
  static constexpr std::string_view kDoc =
      "A unit's keys, for units to share. A unit's own maps override it entry by entry, and its lists whole.";

  std::int32_t level = 1;
  Entries<AttributeId, Fixed> attributes;
  Entries<AttributeId, Fixed> growth;
  std::vector<Equipped> equipment;
  std::vector<SkillEntry> skills;
  Entries<PileId, std::vector<CardEntry>> cards;
  std::vector<const Buff*> passives;
  std::vector<BuffEntry> buffs;
  AmountFormula hp;
  Entries<ResourceId, Amount> resources;
  Entries<VariableId, Fixed> variables;
  Choose choose = Choose::kFirst;
  bool shows_intent = false;
  bool bench = false;
  std::int32_t row = 1;
  /// 0 for the first that is free.
  std::int32_t slot = 0;
  GridCell at;
  std::vector<GridCell> patrol;
  const Behaviour* behaviour = nullptr;
  Respawn respawn;
  Amount xp;
  /// Shared, so that copying a template stays cheap.
  std::shared_ptr<const Formula> xp_reward;
  const LootTable* loot = nullptr;

  /// Call for each unit of a side or a wave in turn. `room` is what is left of the `field_size`.
  bool starts_on_bench(std::int32_t& room) const { return bench || room-- <= 0; }

  void describe(auto& field) {
    field.optional("level", whole(level, 1), "Default: 1.");
    field.optional("attributes", attributes, "Values at level 1.");
    field.optional("growth", growth, "What each level after the first adds.");
    field.optional("equipment", equipment, "Items that it wears: ids, or items written out in place.");
    field.optional("skills", skills, "What it chooses among on its turn.");
    field.optional("cards", cards, "By pile: the cards that it starts with, from the top.");
    field.optional("passives", passives, "Buffs that `remove_buff` and death leave alone.");
    field.optional("buffs", buffs, "Buffs that it starts with.");
    field.optional(
        "hp", hp,
        "Its HP at the start, if not full. With 0 it starts dead. A formula sees it at full HP, and gives at least 1.");
    field.optional("resources", resources, "Its resources at the start, if not their `start`.");
    field.optional("variables", variables, "Its variables at the start, if not their `start`.");
    field.optional("choose", choice(choose, kChooseNames),
                   "The `first` usable skill in its list, which is the default, or one at random by `weight`.");
    field.optional("shows_intent", shows_intent,
                   "It chooses each act [ahead of time](mechanics.md#intents), by itself, and logs that.");
    field.optional("bench", bench, "It starts on the bench.");
    field.optional("row", whole(row, 1), "Read as `unit.row`. Default: 1.");
    field.optional("slot", whole(slot, 1),
                   "Its place in its row, read as `unit.slot`. Default: the first that is free.");
    field.optional(
        "at", at,
        "On a grid: the cell that it starts on. Default: the next `P` or `E`, or the free cell nearest the first.");
    field.optional("patrol", patrol, "Cells that its behaviour can walk between, round and round.");
    field.optional("behaviour", behaviour, "The tree that chooses for it, in place of `choose`.");
    field.optional("respawn", respawn, "Default: it stays dead.");
    field.optional("xp", xp, "The experience that it has toward its next level.");
    field.optional("xp_reward", xp_reward, "The experience that the party shares for beating it.");
    field.optional("loot", loot, "What the party rolls for beating it.");
    field.labels(tags);
  }

  std::int64_t card_count() const {
    std::int64_t count = 0;
    for (const auto& [pile, entries] : cards) {
      for (const CardEntry& entry : entries) count += entry.count;
    }
    return count;
  }

  std::size_t starting_buff_count() const {
    std::size_t count = passives.size() + buffs.size();
    for (const Equipped& worn : equipment) count += worn.item != nullptr ? worn.item->passives.size() : 0;
    return count;
  }
};

}  // namespace riposte
