#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "resolver/core/grid_cell.hpp"
#include "resolver/core/ids.hpp"

// Units as clients see them. Each `describe` gives a view's keys in order, and the JSON, its schema and the console's
// types all follow from it. Stored logs have a frozen layout of their own, in stored/unit_coder.hpp.
namespace riposte {

/// For `describe`: text that is one of these words.
template <class Text>
struct OneOf {
  Text text;
  std::span<const std::string_view> words;
};

/// For `describe`: an array of one member of each item.
template <class Item, class Member>
struct ArrayOf {
  const std::vector<Item>& items;
  Member member;
};

/// For `describe`: an object with a key for each item's name, whose value is one of its members or the whole item.
template <class Item, class Member>
struct ByName {
  const std::vector<Item>& items;
  Symbol Item::*name;
  Member member;
};

// clang 16 needs these.
template <class Text>
OneOf(Text, std::span<const std::string_view>) -> OneOf<Text>;
template <class Item, class Member>
ArrayOf(const std::vector<Item>&, Member) -> ArrayOf<Item, Member>;
template <class Item, class Member>
ByName(const std::vector<Item>&, Symbol Item::*, Member) -> ByName<Item, Member>;

inline constexpr auto kCoveredWords = std::to_array<std::string_view>({"team", "enemies", "all"});

struct NamedAmount {
  Symbol name = Symbol::kNone;
  Fixed amount;
};

struct ResourceView {
  Symbol name = Symbol::kNone;
  Fixed value;
  Fixed max;
};

/// What is left of each; 0 where the buff has none.
struct DurationView {
  std::int32_t turns = 0;
  std::int32_t rounds = 0;
  std::int32_t uses = 0;

  void describe(auto& key) const {
    key.when(turns > 0, "turns", turns);
    key.when(rounds > 0, "rounds", rounds);
    key.when(uses > 0, "uses", uses);
  }
};

struct BuffView {
  Symbol buff = Symbol::kNone;
  InstanceId instance = InstanceId::kNone;
  std::int32_t stacks = 1;
  bool passive = false;
  std::int32_t turns = 0;
  std::int32_t rounds = 0;
  std::int32_t uses = 0;
  Fixed shield;
  /// For a buff on a side or the field, as its `buff_added` said.
  Symbol covers = Symbol::kNone;

  void describe(auto& key) const {
    key.always("buff", buff);
    key.always("instance", instance);
    key.always("stacks", stacks);
    key.when(passive, "passive", std::true_type{});
    key.when(turns > 0 || rounds > 0 || uses > 0, "duration", DurationView{turns, rounds, uses});
    key.when(shield != kZero, "shield", shield);
    key.when(covers != Symbol::kNone, "covers", OneOf{covers, kCoveredWords});
  }
};

struct SkillView {
  Symbol skill = Symbol::kNone;
  std::int32_t rank = 1;
  std::int32_t cooldown = 0;
  bool has_charges = false;
  std::int32_t charges = 0;

  /// Unless it is at rank 1, ready and unlimited.
  bool has_state() const { return rank != 1 || cooldown != 0 || has_charges; }

  void describe(auto& key) const {
    key.always("rank", rank);
    key.always("cooldown", cooldown);
    key.when(has_charges, "charges", charges);
  }
};

struct CardView {
  std::int32_t card = 0;
  Symbol skill = Symbol::kNone;
  Symbol pile = Symbol::kNone;
  std::int32_t rank = 1;
  /// Those that are not as its skill has them.
  std::vector<NamedAmount> fields;

  void describe(auto& key) const {
    key.always("card", card);
    key.always("skill", skill);
    key.always("pile", pile);
    key.when(rank != 1, "rank", rank);
    key.when(!fields.empty(), "fields", ByName{fields, &NamedAmount::name, &NamedAmount::amount});
  }
};

/// What a result tells of a unit.
struct UnitCondition {
  UnitId unit = UnitId::kNone;
  Side side = Side::kParty;
  Symbol template_id = Symbol::kNone;
  Place place = Place::kField;
  UnitId owner = UnitId::kNone;
  GridCell at;
  std::int32_t level = 1;
  Fixed hp;
  Fixed max_hp;
  std::vector<ResourceView> resources;
  std::vector<BuffView> buffs;
  std::vector<NamedAmount> variables;
  /// Pile by pile, each from its top.
  std::vector<CardView> cards;
  /// Only in a side's view: how many cards lie in each pile that it may not see.
  std::vector<NamedAmount> hidden_cards;

  void describe(auto& key) const {
    static constexpr std::array kSides{name_of(Side::kParty), name_of(Side::kEnemy)};
    static constexpr auto kPlaces = std::to_array<std::string_view>({"bench", "gone"});
    key.always("id", unit);
    key.always("side", OneOf{name_of(side), kSides});
    key.when(template_id != Symbol::kNone, "template", template_id);
    key.when(place != Place::kField, "place", OneOf{kPlaces[place == Place::kBench ? 0 : 1], kPlaces});
    key.when(owner != UnitId::kNone, "owner", owner);
    key.when(static_cast<bool>(at), "at", at);
    key.when(!variables.empty(), "variables", ByName{variables, &NamedAmount::name, &NamedAmount::amount});
    key.always("hp", hp);
    key.always("max_hp", max_hp);
    key.always("resources", ByName{resources, &ResourceView::name, &ResourceView::value});
    key.always("buffs", ArrayOf{buffs, std::identity{}});
    key.when(!cards.empty(), "cards", ArrayOf{cards, std::identity{}});
    key.when(!hidden_cards.empty(), "hidden_cards", ByName{hidden_cards, &NamedAmount::name, &NamedAmount::amount});
  }
};

/// A unit at one moment, as a client draws it.
struct UnitView : UnitCondition {
  std::int32_t row = 1;
  std::int32_t slot = 0;
  std::vector<NamedAmount> attributes;
  std::vector<SkillView> skills;

  void describe(auto& key) const {
    UnitCondition::describe(key);
    key.always("level", level);
    key.when(place == Place::kField, "row", row);
    key.when(place == Place::kField, "slot", slot);
    key.always("attributes", ByName{attributes, &NamedAmount::name, &NamedAmount::amount});
    key.always("resource_max", ByName{resources, &ResourceView::name, &ResourceView::max});
    key.always("skills", ArrayOf{skills, &SkillView::skill});
    std::vector<SkillView> with_state;
    std::ranges::copy_if(skills, std::back_inserter(with_state), &SkillView::has_state);
    key.when(!with_state.empty(), "skill_states", ByName{with_state, &SkillView::skill, std::identity{}});
  }
};

}  // namespace riposte
