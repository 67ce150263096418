#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/read/reading.hpp"

// The parts of skills, units and `battle` that have a short form or a check of their own.
namespace riposte::reader {

void read(const Reading& reading, const Input& input, Cost& value) {
  for (const Input& entry : input.entries()) {
    auto& [resource, amount] = value.emplace_back(ResourceId::kHp, Formula{});
    if (entry.key() != "hp") refer(reading, entry, entry.key(), resource);
    read(reading, entry, amount);
    value.names.push_back({"paid." + entry.key()});
    if (amount.is_constant() && amount.constant < kZero)
      entry.fail("a cost can't be negative; give with a 'resource' action");
  }
}

void read(const Reading& reading, const Input& input, SkillFields& value) {
  const Vocabulary& names = reading.rules.vocabulary;
  for (const Input& entry : input.entries()) {
    const auto place = names.skill_fields.find(entry.key());
    if (!check_identifier(entry, entry.key()) || !place) continue;
    value.values.resize(std::max(value.values.size(), *place + 1));
    const bool is_text = names.skill_field_is_text[*place];
    if (entry.json().is_string() != is_text) {
      entry.fail_type(is_text ? "text, as this field is in other skills"
                              : "a number, as this field is in other skills");
    } else if (is_text) {
      value.values[*place] = as_operand(reading.symbols.intern(entry.json().text()));
    } else {
      value.values[*place] =
          entry.json().is_boolean() ? Fixed::from_bool(*entry.boolean()) : entry.number().value_or(kZero);
    }
  }
}

void read(const Reading& reading, const Input& input, SkillEntry& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  read(reading, input, value.skill);
}

void read(const Reading& reading, const Input& input, BuffEntry& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  read(reading, input, value.buff);
}

void read(const Reading& reading, const Input& input, WideBuffs& value) {
  for (const Input& item : input.items()) {
    BuffEntry& entry = value.entries.emplace_back();
    read(reading, item, entry);
    if (entry.buff != nullptr && !entry.buff->is_wide())
      item.fail("only a buff with 'covers' can lie on a side or the field");
  }
}

void read(const Reading& reading, const Input& input, Equipped& value) {
  if (!input.json().is_object()) return read(reading, input, value.item);
  auto item = std::make_shared<InlineItem>();
  read_object(reading, input, *item);
  value = {item.get(), item};
}

void read(const Reading& reading, const Input& input, TurnOrder& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  if (input.json().text() == "gauge" && !reading.rules.vocabulary.formulas.find("gauge"))
    return input.fail(R"(for a gauge, write {"mode": "gauge"})");
  read(reading, input, value.by);
}

void read(const Reading& reading, const Input& input, Verdict& value) {
  if (input.json().is_object()) return read_object(reading, input, value);
  if (input.choice("outcome", Verdict::kOutcomes)) value.outcome = reading.symbols.intern(input.json().text());
}

void check_holdings(const Input& input, const Ruleset& rules, Variable::Holder holder) {
  const auto entries = [&](std::string_view key) {
    const auto map = input.find(key);
    return map && map->json().is_object() ? map->entries() : std::vector<Input>{};
  };
  const bool of_side = holder == Variable::Holder::kSide;
  for (const Input& entry : entries("resources")) {
    const auto place = rules.vocabulary.resources.find(entry.key());
    if (!place || rules.resources[*place].shared == of_side) continue;
    entry.fail(fmt::format("{} is {}", quote(entry.key()),
                           of_side ? "not shared: set it on each unit" : "shared: set it on the side"));
  }
  for (const Input& entry : entries("variables")) {
    const auto place = rules.vocabulary.variables.find(entry.key());
    if (!place || rules.variables[*place].holder == holder) continue;
    entry.fail(fmt::format("{} is a variable of the {}", quote(entry.key()),
                           Variable::kHolderNames.at(index_of(rules.variables[*place].holder))));
  }
}

void check_unit(const Input& input, const Ruleset& rules, const UnitSpec& spec) {
  check_holdings(input, rules, Variable::Holder::kUnit);
  check_cards(input, rules, spec);
  if (spec.starting_buff_count() > limits::kBuffsPerUnit) {
    input.fail(fmt::format("too many passives and buffs: the limit is {} buffs on a unit", limits::kBuffsPerUnit));
  }
}

}  // namespace riposte::reader
