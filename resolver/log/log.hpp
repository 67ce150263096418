#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/core/grid_cell.hpp"
#include "resolver/log/event.hpp"

namespace riposte {

struct NamedAmount {
  Symbol name = Symbol::kNone;
  Fixed amount;
};

struct ResourceView {
  Symbol name = Symbol::kNone;
  Fixed value;
  Fixed max;
};

struct BuffView {
  Symbol buff = Symbol::kNone;
  InstanceId instance = InstanceId::kNone;
  std::int32_t stacks = 1;
  bool passive = false;
  /// What is left of each; 0 where the buff has none.
  std::int32_t turns = 0;
  std::int32_t rounds = 0;
  std::int32_t uses = 0;
  Fixed shield;
  /// For a buff on a side or the field: `team`, `enemies` or `all`, as its `buff_added` said.
  Symbol covers = Symbol::kNone;
};

struct SkillView {
  Symbol skill = Symbol::kNone;
  std::int32_t rank = 1;
  std::int32_t cooldown = 0;
  bool has_charges = false;
  std::int32_t charges = 0;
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
};

/// A unit at one moment, as a client draws it.
struct UnitView : UnitCondition {
  std::int32_t row = 1;
  std::int32_t slot = 0;
  std::vector<NamedAmount> attributes;
  std::vector<SkillView> skills;
};

/// Text by symbol. A fresh log shares its ruleset's table, which may be large, and adds only its own few names.
class Names {
 public:
  using Table = std::vector<std::string>;

  Names() = default;
  Names(std::shared_ptr<const Table> shared, Table own) : shared_(std::move(shared)), own_(std::move(own)) {}

  std::size_t size() const { return shared_size() + own_.size(); }
  const std::string& operator[](Symbol symbol) const {
    const std::size_t index = index_of(symbol);
    return index < shared_size() ? (*shared_)[index] : own_[index - shared_size()];
  }

 private:
  std::size_t shared_size() const { return shared_ ? shared_->size() : 0; }

  std::shared_ptr<const Table> shared_;
  Table own_;
};

/// A battle's events and all that they refer to. It can be read without the ruleset or the engine.
struct Log {
  std::vector<Event> events;
  std::vector<Detail> details;
  /// For an event that shows whole units, `Event::details` is a slice of these instead.
  std::vector<UnitView> views;
  Names names;
  IdVector<UnitId, std::string> unit_ids;

  std::span<const Detail> details_of(const Event& event) const {
    return std::span{details}.subspan(event.details.begin, event.details.size());
  }
  std::span<const UnitView> views_of(const Event& event) const {
    return std::span{views}.subspan(event.details.begin, event.details.size());
  }
};

}  // namespace riposte
