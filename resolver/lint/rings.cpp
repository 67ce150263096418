#include <fmt/format.h>

#include <map>

#include "resolver/core/text.hpp"
#include "resolver/lint/emission.hpp"
#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

/// Which trigger can set off which, within one queued step.
class TriggerGraph {
 public:
  explicit TriggerGraph(const Ruleset& rules) : rules_(rules) {
    for (const Buff& buff : rules.buffs) {
      for (const Trigger& trigger : buff.triggers) add_node(buff, trigger);
    }
    drop_loose_ends();
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const auto [phase, type, event] = nodes_[i].trigger->moment;
      ears_[{event->type, phase == Phase::kOwnBuff ? nodes_[i].buff : nullptr}].push_back(i);
    }
    for (Node& node : nodes_) add_edges(node);
  }

  void report(Faults& warnings) {
    for (std::size_t start = 0; start < nodes_.size(); ++start) {
      if (nodes_[start].reported) continue;
      const std::vector<Edge> ring = shortest_ring(start);
      if (ring.empty()) continue;
      std::string path = name_of(*nodes_[start].buff);
      for (const Edge& edge : ring) {
        nodes_[edge.to].reported = true;
        for (const Skill* skill : edge.emission->via) path += " -> casts " + name_of(*skill);
        path += fmt::format(" -> {} -> {}",
                            edge.emission->runner != nullptr ? "run_triggers" : spec_of(edge.emission->type).name,
                            name_of(*nodes_[edge.to].buff));
      }
      warnings.add(
          rules_.symbols.text(nodes_[start].trigger->pointer),
          fmt::format(
              "a ring of triggers, which may run until 'max_chain' cuts it: {}; break it with a 'limit', a tag, "
              "'event.from_skill' or 'event.depth'",
              path));
    }
    if (budget_.left < 0) warnings.add("", "the ruleset is too large to be searched in full for rings of triggers");
  }

 private:
  struct Edge {
    std::size_t to;
    const Emission* emission;
  };
  struct Node {
    const Buff* buff;
    const Trigger* trigger;
    std::vector<Emission> emissions;
    std::vector<Edge> edges;
    /// Only an action that runs it can keep it going.
    bool is_dry = false;
    bool reported = false;
  };
  /// By event type, and for `applied` and `removed` by buff.
  using Ear = std::pair<EventType, const Buff*>;

  std::string name_of(const Definition& definition) const { return quote(rules_.symbols.text(definition.id)); }

  static bool emits(const Node& node, EventType type, const Buff* subject = nullptr) {
    return std::ranges::any_of(node.emissions, [&](const Emission& e) {
      return e.type == type && e.runner == nullptr && (subject == nullptr || e.subject == subject);
    });
  }

  /// Whether firing uses up something that the ring does not give back.
  static bool runs_dry(const Node& node) {
    const Buff& buff = *node.buff;
    const Trigger& trigger = *node.trigger;
    const bool on_applied = trigger.hears(Phase::kOwnBuff, EventType::kBuffAdded);
    const bool renews = on_applied || emits(node, EventType::kBuffAdded, &buff);
    const bool is_spent = buff.duration.uses.formula || emits(node, EventType::kBuffRemoved, &buff);
    const bool starts_afresh = is_spent || buff.reapply == Reapply::kReplace || buff.reapply == Reapply::kSeparate;
    if (trigger.limit.any()) return !(renews && starts_afresh);
    if (is_spent) return !renews;
    switch (trigger.moment.event->type) {
      case EventType::kBuffAdded: return on_applied && buff.reapply == Reapply::kIgnore;
      case EventType::kBuffRemoved: return !emits(node, EventType::kBuffAdded);
      case EventType::kDeath: return !emits(node, EventType::kRevive);
      case EventType::kExtraTurn: return true;
      default: return false;
    }
  }

  void add_node(const Buff& buff, const Trigger& trigger) {
    Node node{&buff, &trigger, emissions_of(buff, trigger, budget_)};
    node.is_dry = runs_dry(node);
    nodes_.push_back(std::move(node));
  }

  /// Those that can be in no ring, and would only use up the budget.
  void drop_loose_ends() {
    const bool any_runs = std::ranges::any_of(nodes_, [](const Node& node) {
      return std::ranges::any_of(node.emissions, [](const Emission& one) { return one.runner != nullptr; });
    });
    const bool any_hears_triggers = std::ranges::any_of(
        nodes_, [](const Node& node) { return node.trigger->hears(Phase::kOn, EventType::kTrigger); });
    std::erase_if(nodes_, [&](const Node& node) {
      return (node.is_dry && !any_runs) || (node.trigger->actions.empty() && !any_hears_triggers);
    });
  }

  void add_edges(Node& node) {
    for (const Emission& emission : node.emissions) {
      add_edges(node, emission, {emission.type, nullptr});
      if (emission.subject != nullptr) add_edges(node, emission, {emission.type, emission.subject});
      if (emission.runner == nullptr || emission.runner->effects().runs->phase != Phase::kOwnBuff) continue;
      for (const Buff& buff : rules_.buffs) {
        if (budget_.spend()) add_edges(node, emission, {emission.type, &buff});
      }
    }
  }

  void add_edges(Node& node, const Emission& emission, const Ear& ear) {
    const auto listeners = ears_.find(ear);
    if (listeners == ears_.end()) return;
    for (const std::size_t to : listeners->second) {
      if (!budget_.spend()) return;
      if (nodes_[to].is_dry && emission.runner == nullptr) continue;
      if (may_hear(*nodes_[to].buff, *nodes_[to].trigger, emission, Depth::kEndless))
        node.edges.push_back({to, &emission});
    }
  }

  /// Breadth first. Empty if there is none.
  std::vector<Edge> shortest_ring(std::size_t start) {
    std::map<std::size_t, std::pair<std::size_t, Edge>> reached_from;
    std::vector<std::size_t> frontier{start};
    for (std::size_t i = 0; i < frontier.size() && !reached_from.contains(start); ++i) {
      for (const Edge& edge : nodes_[frontier[i]].edges) {
        if (frontier[i] != start && !budget_.spend()) return {};
        if (reached_from.try_emplace(edge.to, frontier[i], edge).second) frontier.push_back(edge.to);
      }
    }
    std::vector<Edge> ring;
    for (auto step = reached_from.find(start); step != reached_from.end();
         step = reached_from.find(step->second.first)) {
      ring.push_back(step->second.second);
      if (step->second.first == start) break;
    }
    std::ranges::reverse(ring);
    return ring;
  }

  const Ruleset& rules_;
  Budget budget_;
  std::vector<Node> nodes_;
  std::map<Ear, std::vector<std::size_t>> ears_;
};

}  // namespace

void warn_of_rings(const Ruleset& rules, Faults& warnings) { TriggerGraph{rules}.report(warnings); }

}  // namespace riposte::lint
