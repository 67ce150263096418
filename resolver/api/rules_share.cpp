// Definitions go or stay whole. A log has pointers into them, so nothing may move within one.
#include "resolver/api/rules_share.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "resolver/formula/lexer.hpp"
#include "resolver/lint/reach.hpp"
#include "resolver/read/request_reader.hpp"
#include "resolver/rules/ruleset.hpp"

namespace riposte {
namespace {

using Words = std::set<std::string, std::less<>>;

/// Calls `visit` with each section that can lose definitions, and the least that one of them can be. Attributes,
/// resources, variables and piles are part of every unit, so they stay.
void for_each_shared_section(const Ruleset& rules, const auto& visit) {
  visit(rules.constants, "");
  visit(rules.formulas, "");
  visit(rules.tables, "");
  visit(rules.action_lists, "");
  visit(rules.items, "");
  visit(rules.behaviours, "");
  visit(rules.loot, "");
  visit(rules.encounters, "");
  visit(rules.states, "{}");
  visit(rules.damage_types, "[]");
  visit(rules.skills, R"({"actions": []})");
  visit(rules.buffs, "{}");
  visit(rules.templates, "{}");
  visit(rules.terrains, R"({"symbol": null})");
}

/// Gathers the text within a value: all of it as `written`, and what formulas have in quotes as `quoted` too.
void gather_words(const Json& value, Words& written, Words& quoted) {
  written.insert({value.key(), value.text()});
  for (const Json& child : value.children()) gather_words(child, written, quoted);
  if (value.text().find_first_of("'\"") == std::string::npos) return;
  try {
    for (formula::Lexer lexer{value.text()}; lexer.peek().kind != formula::Token::Kind::kEnd;) {
      if (const formula::Token token = lexer.take(); token.kind == formula::Token::Kind::kText) {
        written.insert(token.text);
        quoted.insert(token.text);
      }
    }
  } catch (const formula::SyntaxError&) {
    // It is a name or a description.
  }
}

/// Gives whether any went.
bool keep_members(Json& object, const auto& stays) {
  std::vector<Json> members = object.take_children();
  const bool lost_some = std::erase_if(members, [&](const Json& member) { return !stays(member.key()); }) > 0;
  object.set_members(std::move(members));
  return lost_some;
}

Json& object_at(Json& parent, std::string_view key) {
  Json* found = parent.find_pointer(pointer_to("", key));
  return found != nullptr ? *found : parent.set(key, Json::object());
}

class Sharer {
 public:
  Sharer(const CompiledRuleset& whole, const Json& request, lint::Reach reach)
      : rules_(*whole.rules), whole_(Json::parse(whole.text)), request_(request), reach_(std::move(reach)) {}

  lint::Reach& reach() { return reach_; }

  std::shared_ptr<const CompiledRuleset> share() {
    share_ = whole_;
    drop_unreached();
    find_words();
    add_quoted();
    drop_table_rows();
    declare_lost_names();
    return read_ruleset(share_);
  }

 private:
  Json* entry_of(const auto& section, std::size_t place) {
    return share_.find_pointer(pointer_to(pointer_to("", section.key), section.names->names()[place]));
  }

  void drop_unreached() {
    for_each_shared_section(rules_, [&](const auto& section, std::string_view /*least*/) {
      if (share_.find(section.key) == nullptr) return;
      Json& entries = object_at(share_, section.key);
      keep_members(entries, [&](std::string_view id) { return reach_.has({section.names, *section.names->find(id)}); });
      if (entries.children().empty()) share_.erase(section.key);
    });
    for (std::size_t i = 0; i < rules_.loot.size(); ++i) {
      if (Json* table = entry_of(rules_.loot, i)) table->assign(Json::parse(R"({"entries": []})"));
    }
    const Json* own_encounter = request_.find("encounter");
    Json* battle = share_.find_pointer("/battle");
    if (battle != nullptr && own_encounter != nullptr && !own_encounter->is_null()) battle->erase("encounter");
  }

  /// Any id, tag or other text that a formula meets is the engine's own, or is written outside the tables' rows.
  void find_words() {
    written_.insert(kWords.begin(), kWords.end());
    for (const Json& member : share_.children()) {
      if (member.key() != "tables") gather_words(member, written_, quoted_);
    }
    for (const Json& member : request_.children()) {
      if (member.key() != "ruleset") gather_words(member, written_, quoted_);
    }
    for (blank_ = "_"; written_.contains(blank_);) blank_ += '_';
  }

  /// A formula may ask about a buff or a skill that can't occur. Then its id must be known, and nothing more.
  void add_quoted() {
    for_each_shared_section(rules_, [&](const auto& section, std::string_view least) {
      const Json* entries = whole_.find(section.key);
      if (least.empty() || entries == nullptr) return;
      std::vector<Json> kept = object_at(share_, section.key).take_children();
      for (const Json& entry : entries->children()) {
        if (!quoted_.contains(entry.key()) || reach_.has({section.names, *section.names->find(entry.key())})) continue;
        Json& outline = kept.emplace_back(entry);
        outline.assign(Json::parse(least));
        if (outline.find("symbol") != nullptr) outline.set("symbol", entry.at("symbol"));
      }
      object_at(share_, section.key).set_members(std::move(kept));
      if (share_.at(section.key).children().empty()) share_.erase(section.key);
    });
  }

  /// Only text keys can be known to be out of reach. A table's keys decide its shape, so a blank one takes their place.
  void drop_table_rows() {
    const auto is_written = [&](std::string_view key) { return written_.contains(key); };
    for (std::size_t i = 0; i < rules_.tables.size(); ++i) {
      Json* table = entry_of(rules_.tables, i);
      if (table == nullptr) continue;
      const TableRows& shape = rules_.tables[i].content;
      Json& rows = object_at(*table, "rows");
      if (!shape.numeric[0] && keep_members(rows, is_written)) {
        Json& row = rows.set(blank_, shape.key_count == 1 ? Json::number(0) : Json::object());
        if (shape.key_count == 2) row.set(shape.numeric[1] ? "0" : blank_, Json::number(0));
      }
      if (shape.key_count == 1 || shape.numeric[1]) continue;
      for (const Json& row : rows.children()) {
        const std::string key = rows.is_array() ? std::to_string(&row - rows.children().data()) : row.key();
        Json& columns = *rows.find_pointer(pointer_to("", key));
        if (keep_members(columns, is_written)) columns.set(blank_, Json::number(0));
      }
    }
  }

  /// A formula may read a field of any skill, or a value of any buff, though none that is left has it.
  void declare_lost_names() {
    const Vocabulary& names = rules_.vocabulary;
    const auto declare = [&](const NameTable& table, std::string_view section, std::string_view key) {
      Words declared;
      const Json* entries = share_.find(section);
      for (const Json& entry : entries != nullptr ? entries->children() : std::span<const Json>{}) {
        if (entry.find(key) == nullptr) continue;
        for (const Json& name : entry.at(key).children()) declared.insert(name.key());
      }
      for (std::size_t i = 0; i < table.size(); ++i) {
        if (!reach_.has({&table, i}) || declared.contains(table.names()[i])) continue;
        Json& holder = object_at(object_at(share_, section), blank_);
        const bool is_skill = &table == &names.skill_fields;
        if (is_skill) holder.set("actions", Json::array());
        const bool is_text = is_skill && names.skill_field_is_text[i];
        object_at(holder, key).set(table.names()[i], is_text ? Json::string(blank_) : Json::number(0));
      }
    };
    declare(names.skill_fields, "skills", "fields");
    declare(names.buff_values, "buffs", "values");
  }

  const Ruleset& rules_;
  Json whole_;
  const Json& request_;
  lint::Reach reach_;
  Json share_;
  Words written_;
  Words quoted_;
  /// An id that the battle never meets.
  std::string blank_;
};

lint::Reach reach_of(const std::shared_ptr<const CompiledRuleset>& whole, const Json& request) {
  const Ruleset& rules = *whole->rules;
  Faults faults;
  Ledger ledger;
  read_request(Input{request, faults}, RulesetChoice{whole}, &ledger);
  faults.throw_if_any();

  std::set<const NameTable*> shared;
  for_each_shared_section(rules,
                          [&](const auto& section, std::string_view /*least*/) { shared.insert(section.names); });
  const bool has_own_encounter = Input{request, faults}.has("encounter");
  for (auto [from, to] : rules.ledger.references) {
    const bool is_default_encounter = from == Declared{} && to.first == rules.encounters.names;
    if (from.first == rules.loot.names || (is_default_encounter && has_own_encounter)) continue;
    ledger.references.emplace_back(shared.contains(from.first) ? from : Declared{}, to);
  }
  lint::Reach reach{ledger.references};
  // The built-in states may have been changed, and one that steers takes every choice of target down another path.
  for (std::size_t i = 0; i < rules.states.size(); ++i) {
    if (i < kBuiltinStates.size() || overlap(state_at(i), rules.steering.any)) reach.start_at({rules.states.names, i});
  }
  return reach;
}

/// A modifier that is not a plain number may make one maximum wait for another.
bool may_order_caps(const Buff& buff) {
  return buff.moves_caps &&
         std::ranges::any_of(buff.modifiers, [](const Modifier& modifier) { return !modifier.amount.is_constant(); });
}

}  // namespace

std::shared_ptr<const CompiledRuleset> share_of_rules(const std::shared_ptr<const CompiledRuleset>& whole,
                                                      const Json& request) {
  Sharer sharer{*whole, request, reach_of(whole, request)};
  auto share = sharer.share();
  if (share->rules->caps == whole->rules->caps) return share;
  // Maxima that change together are logged in an order which all the buffs decide, whether they occur or not.
  sharer.reach().start_at_each(whole->rules->buffs, may_order_caps);
  return sharer.share();
}

}  // namespace riposte
