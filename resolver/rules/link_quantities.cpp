#include <fmt/format.h>

#include "resolver/core/work.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace {

constexpr Quantity kMaxHp = static_cast<Quantity>(AttributeId::kMaxHp);

/// How a change in something shows.
struct Movers {
  EventMask events;
  /// It can change with no event.
  bool unseen = false;

  void add(const Movers& more) {
    events |= more.events;
    unseen |= more.unseen;
  }
};

/// Beside the events that change who is there.
Movers movers_of(const Instruction& instruction, const Vocabulary& vocabulary) {
  using enum EventType;
  constexpr EventMask kOfBuffs = mask_of(kBuffAdded, kBuffChanged, kBuffRemoved);
  if (instruction.op <= Op::kConstant) return {};
  switch (instruction.op) {
    case Op::kUnitHasTag:
    case Op::kTableOfOne:
    case Op::kTableOfTwo: return {vocabulary.buffs_give_tags ? kOfBuffs : EventMask{}};
    case Op::kEachNext: return {goes_by_slots(instruction.pool) ? mask_of(kReposition) : EventMask{}};
    case Op::kUnit:
    case Op::kBindOwner:
    case Op::kBindUnit:
    case Op::kEachStart:
    case Op::kCountActive:
    case Op::kOnField:
    case Op::kSummoned:
    case Op::kLevel:
    // A change to one of these is a change to a modifier, or to what its own formulas read.
    case Op::kQuantity:
    case Op::kBuffStacks:
    case Op::kBuffValue: return {};
    case Op::kRoundNumber: return {mask_of(kRoundStart)};
    case Op::kOverkill:
    case Op::kHp: return {mask_of(kDamage, kHeal, kHpPaid, kMaxHpChanged)};
    case Op::kResource: return {mask_of(kResource, kResourceMaxChanged)};
    case Op::kVariable: return {mask_of(kVariable)};
    case Op::kEachBuffShield:
    case Op::kShield: return {mask_of(kDamage, kBuffAdded, kBuffChanged, kBuffRemoved)};
    case Op::kHasBuff:
    case Op::kHasState:
    case Op::kEachBuffStart:
    case Op::kEachBuffNext:
    case Op::kEachBuffStacks:
    case Op::kEachBuffPassive:
    case Op::kEachBuffHasTag:
    case Op::kBindEachCaster:
    case Op::kStacks: return {kOfBuffs};
    case Op::kEachCardStart:
    case Op::kEachCardNext:
    case Op::kEachCard:
    case Op::kOfCard: return {mask_of(kCardCreated, kCardMoved, kCardChanged, kShuffle)};
    case Op::kAhead:
    case Op::kBehind:
    case Op::kAdjacent:
    case Op::kRow:
    case Op::kSlot: return {mask_of(kReposition)};
    case Op::kColumn:
    case Op::kLine:
    case Op::kFromHome:
    case Op::kTerrain:
    case Op::kTerrainHasTag:
    case Op::kDistance:
    case Op::kInSight: return {mask_of(kMove)};
    default: return {.unseen = true};
  }
}

/// Which quantity reads which. Units are not told apart, since a buff's caster may be its bearer.
class QuantityGraph {
 public:
  QuantityGraph(Ruleset& rules, const RulesetFaults& faults)
      : rules_(rules), faults_(faults), nodes_(rules.vocabulary.quantity_count()) {}

  void link() {
    add_edges();
    for (std::size_t i = 0; i < nodes_.size(); ++i) visit(static_cast<Quantity>(i));
    using enum EventType;
    bool live = false;
    Movers movers{mask_of(kDeath, kRevive, kEnter, kLeave, kSummon, kSpawn, kTransform, kAdjusted)};
    for (const Quantity quantity : sorted_) {
      rules_.quantities_work += nodes_[quantity].work;
      if (nodes_[quantity].is_plain && index_of(quantity) < rules_.attributes.size())
        rules_.plain_attributes.push_back(static_cast<AttributeId>(quantity));
      if (!is_cap(quantity)) continue;
      rules_.caps.push_back(quantity);
      live |= nodes_[quantity].live;
      movers.add(nodes_[quantity].movers);
    }
    rules_.caps_move_unseen = live && movers.unseen;
    if (live) rules_.cap_movers = movers.events;
    for (std::size_t i = 0; i < rules_.attributes.size(); ++i) {
      Attribute& attribute = rules_.attributes[i];
      attribute.dependents = readers_of(static_cast<Quantity>(i));
      attribute.moves_caps = std::ranges::any_of(attribute.dependents, [&](Quantity q) { return is_cap(q); });
      for (const Quantity dependent : attribute.dependents) attribute.dependents_work += nodes_[dependent].work;
    }
    for (Buff& buff : rules_.buffs) {
      for (const Modifier& modifier : buff.modifiers) {
        if (modifier.attribute == AttributeId::kNone) continue;
        const Attribute& attribute = rules_.attributes[modifier.attribute];
        buff.moves_caps |= attribute.moves_caps;
        buff.dependents += attribute.dependents.size();
        buff.dependents_work += attribute.dependents_work;
      }
    }
  }

 private:
  struct Edge {
    Quantity to;
    /// The formula that reads it; none from an attribute to its own base.
    Symbol pointer;
    bool by_modifier;
  };
  enum class Mark : std::uint8_t { kNew, kOpen, kDone };
  struct Node {
    std::vector<Edge> reads;
    std::vector<Quantity> readers;
    bool live = false;
    bool is_plain = true;
    Movers movers;
    std::int64_t work = work::kSmall;
    Mark mark = Mark::kNew;
    int height = 0;
  };

  bool is_cap(Quantity quantity) const {
    const std::size_t first = 2 * rules_.attributes.size();
    return quantity == kMaxHp || (index_of(quantity) >= first && !rules_.resources[index_of(quantity) - first].shared);
  }

  void add_edge(Quantity from, Edge edge) {
    if (std::ranges::count(nodes_[from].reads, edge.to, &Edge::to) > 0) return;
    nodes_[from].reads.push_back(edge);
    nodes_[edge.to].readers.push_back(from);
  }

  void add_formula(Quantity from, const Formula& formula, bool by_modifier = false) {
    nodes_[from].live |= formula.live;
    if (!by_modifier && !formula.live) nodes_[from].work += formula.work;
    for (const Instruction& instruction : formula.code) {
      nodes_[from].movers.add(movers_of(instruction, rules_.vocabulary));
      const Op op = instruction.op;
      nodes_[from].is_plain &=
          by_modifier || (!formula.live && (op <= Op::kConstant || op == Op::kQuantity || op == Op::kLevel));
      const auto reads = [&](Quantity to) { add_edge(from, {to, formula.pointer, by_modifier}); };
      if (op == Op::kQuantity) reads(static_cast<Quantity>(instruction.index));
      if (op == Op::kHp) reads(kMaxHp);
      if (op == Op::kResource) reads(rules_.vocabulary.max_of(static_cast<ResourceId>(instruction.index)));
    }
  }

  void add_edges() {
    for (std::size_t i = 0; i < rules_.attributes.size(); ++i) {
      const Attribute& attribute = rules_.attributes[i];
      const Quantity final = Vocabulary::final_of(static_cast<AttributeId>(i));
      const Quantity base = rules_.vocabulary.base_of(static_cast<AttributeId>(i));
      add_edge(final, {base, Symbol::kNone, false});
      if (attribute.derived) add_formula(base, *attribute.derived);
      if (attribute.min) add_formula(final, *attribute.min);
      if (attribute.max) add_formula(final, *attribute.max);
    }
    for (std::size_t i = 0; i < rules_.resources.size(); ++i) {
      add_formula(rules_.vocabulary.max_of(static_cast<ResourceId>(i)), rules_.resources[i].max);
    }
    for (const Buff& buff : rules_.buffs) {
      for (const Modifier& modifier : buff.modifiers) {
        if (modifier.attribute != AttributeId::kNone)
          add_formula(Vocabulary::final_of(modifier.attribute), modifier.amount, true);
      }
    }
  }

  // The recursion is no deeper than the number of quantities, which is limited.
  void visit(Quantity quantity) {
    Node& node = nodes_[quantity];
    if (node.mark != Mark::kNew) return;
    node.mark = Mark::kOpen;
    for (const Edge& edge : node.reads) {
      path_.emplace_back(quantity, &edge);
      if (nodes_[edge.to].mark == Mark::kOpen) report_cycle(edge.to);
      visit(edge.to);
      path_.pop_back();
      const int height = nodes_[edge.to].height + (edge.pointer == Symbol::kNone ? 0 : 1);
      if (height == limits::kFormulaDepth + 1 && edge.pointer != Symbol::kNone) {
        faults_.add(edge.pointer,
                    fmt::format("nested too deep: the limit is {} attributes that depend on one another in a row",
                                limits::kFormulaDepth));
      }
      node.height = std::max(node.height, height);
      node.live |= nodes_[edge.to].live;
      node.is_plain &= nodes_[edge.to].is_plain;
      node.movers.add(nodes_[edge.to].movers);
    }
    node.mark = Mark::kDone;
    sorted_.push_back(quantity);
  }

  std::string name_of(Quantity quantity) const {
    const std::size_t count = rules_.attributes.size();
    const std::size_t index = index_of(quantity);
    if (index < 2 * count) return rules_.symbols.text(rules_.attributes[index % count].id);
    return rules_.symbols.text(rules_.resources[index - 2 * count].id);
  }

  void report_cycle(Quantity start) {
    std::string ring;
    const Edge* blamed = nullptr;
    for (auto step = std::ranges::find(path_, start, &Step::first); step != path_.end(); ++step) {
      const Edge& edge = *step->second;
      if (edge.pointer == Symbol::kNone) continue;
      ring += name_of(step->first) + " -> ";
      if (blamed == nullptr || edge.by_modifier) blamed = &edge;
    }
    faults_.add(
        blamed->pointer,
        fmt::format("a cycle: {}{}; an attribute can't depend on itself{}", ring, name_of(start),
                    blamed->by_modifier ? ", so read its base, or take a snapshot in the buff's 'values'" : ""));
  }

  std::vector<Quantity> readers_of(Quantity quantity) const {
    std::vector<Quantity> found{quantity};
    IdVector<Quantity, std::uint8_t> seen(nodes_.size());
    seen[quantity] = 1;
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const Quantity reader : nodes_[found[i]].readers) {
        if (std::exchange(seen[reader], 1) == 0) found.push_back(reader);
      }
    }
    return found;
  }

  using Step = std::pair<Quantity, const Edge*>;

  Ruleset& rules_;
  const RulesetFaults& faults_;
  IdVector<Quantity, Node> nodes_;
  std::vector<Step> path_;
  std::vector<Quantity> sorted_;
};

}  // namespace

void link_quantities(Ruleset& rules, const RulesetFaults& faults) { QuantityGraph{rules, faults}.link(); }

}  // namespace riposte
