#pragma once

#include "resolver/rules/buff.hpp"
#include "resolver/rules/skill.hpp"

namespace riposte {

struct Item : Definition {
  static constexpr std::string_view kName = "item";
  static constexpr std::string_view kDoc = "Equipment.";

  Entries<AttributeId, Fixed> attributes;
  std::vector<const Skill*> skills;
  std::vector<const Buff*> passives;

  void describe(auto& field) {
    field.optional("attributes", attributes, "Added to the wearer's base.");
    field.optional("skills", skills, "Appended to the wearer's.");
    field.optional("passives", passives, "Appended to the wearer's.");
    field.labels(tags);
  }
};

/// A whole number that is not negative.
struct Amount {
  Fixed value;
};

/// A template, or a unit of a request with its template's keys beneath its own. `id` is the template's.
struct UnitSpec : Definition {
  static constexpr std::string_view kName = "template";
  static constexpr std::string_view kDoc =
      "A unit's keys, for units to share. A unit's own maps override it entry by entry, and its lists whole.";

  std::int32_t level = 1;
  Entries<AttributeId, Fixed> attributes;
  Entries<AttributeId, Fixed> growth;
  std::vector<const Item*> equipment;
  std::vector<const Skill*> skills;
  std::vector<const Buff*> passives;
  std::vector<const Buff*> buffs;
  std::optional<Amount> hp;
  Entries<ResourceId, Amount> resources;

  void describe(auto& field) {
    field.optional("level", whole(level, 1), "Default: 1.");
    field.optional("attributes", attributes, "Values at level 1.");
    field.optional("growth", growth, "What each level after the first adds.");
    field.optional("equipment", equipment, "Items that it wears.");
    field.optional("skills", skills, "On its turn it casts the first that is usable.");
    field.optional("passives", passives, "Buffs that `remove_buff` and death leave alone.");
    field.optional("buffs", buffs, "Buffs that it starts with.");
    field.optional("hp", hp, "Its HP at the start, if not full. With 0 it starts dead.");
    field.optional("resources", resources, "Its resources at the start, if not their `start`.");
    field.labels(tags);
  }

  std::size_t starting_buff_count() const {
    std::size_t count = passives.size() + buffs.size();
    for (const Item* item : equipment) count += item != nullptr ? item->passives.size() : 0;
    return count;
  }
};

}  // namespace riposte
