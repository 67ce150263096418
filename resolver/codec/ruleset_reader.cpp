#include "resolver/codec/ruleset_reader.hpp"

#include <fmt/core.h>

#include "resolver/codec/reading.hpp"
#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace codec {

/// Its definitions were put in place by `declare`.
template <class Item>
void read(const Reading& reading, const Input& input, Section<Item>& section) {
  for (const Input& entry : input.entries()) {
    if (const auto place = section.names->find(entry.key())) read(reading, entry, section[*place]);
  }
}

}  // namespace codec

namespace {

constexpr auto kUnitBuiltins = std::to_array<std::string_view>({"hp", "shield", "level", "base"});

/// Puts every definition in place, by its key alone, so that any can refer to any.
class Declarations {
 public:
  Declarations(const Input& input, Ruleset& rules) : input_(input), rules_(rules), names_(rules.vocabulary) {}

  void declare_all() {
    names_.attributes.add("max_hp");
    names_.attributes.add("speed");
    declare("attributes", names_.attributes, rules_.attributes, &Declarations::is_unit_number);
    declare("resources", names_.resources, rules_.resources, &Declarations::is_resource);
    declare("damage_types", names_.damage_types, rules_.damage_types);
    declare("skills", names_.skills, rules_.skills);
    declare("buffs", names_.buffs, rules_.buffs);
    declare("items", names_.items, rules_.items);
    declare("templates", names_.templates, rules_.templates);
    for (const Input& type : entries("damage_types")) {
      for (const Json& stage : type.json().children()) {
        if (const Json* name = stage.find("name")) names_.stages.add(name->text());
      }
    }
  }

 private:
  /// Says whether the entry can be declared, even if it has a fault.
  using Check = bool (Declarations::*)(const Input&) const;

  std::vector<Input> entries(std::string_view key) const {
    const auto section = input_.find(key);
    return section && section->json().is_object() ? section->entries() : std::vector<Input>{};
  }

  template <class Item>
  void declare(std::string_view key, NameTable& table, Section<Item>& section, Check check = nullptr) {
    for (const Input& entry : entries(key)) {
      if (check == nullptr) entry.check_id(entry.key());
      if (check == nullptr || (this->*check)(entry)) table.add(entry.key());
    }
    section.names = &table;
    section.resize(table.size());
    for (std::size_t i = 0; i < table.size(); ++i) section[i].id = rules_.symbols.intern(table.names()[i]);
  }

  bool is_unit_number(const Input& entry) const {
    if (names_.attributes.size() + names_.resources.size() >= limits::kAttributes &&
        !names_.attributes.find(entry.key())) {
      entry.fail(fmt::format("too many: the limit is {} attributes and resources", limits::kAttributes));
      return false;
    }
    codec::check_identifier(entry, entry.key());
    if (std::ranges::count(kUnitBuiltins, entry.key()) > 0) {
      entry.fail(fmt::format("{} is built in; choose another name{}", quote(entry.key()),
                             entry.key() == "hp" ? ", or set 'max_hp'" : ""));
    }
    return true;
  }

  bool is_resource(const Input& entry) const {
    if (names_.attributes.find(entry.key())) entry.fail(fmt::format("{} is an attribute already", quote(entry.key())));
    return is_unit_number(entry);
  }

  const Input& input_;
  Ruleset& rules_;
  Vocabulary& names_;
};

}  // namespace

std::shared_ptr<const Ruleset> codec::read_rules_despite_faults(const Input& input) {
  auto rules = std::make_shared<Ruleset>();
  Declarations{input, *rules}.declare_all();
  const Reading reading{.rules = *rules, .symbols = rules->symbols, .prefix = input.pointer().size()};
  read_object(reading, input, *rules);
  link(*rules, {*rules, input.faults(), input.pointer()});
  return rules;
}

std::shared_ptr<const CompiledRuleset> codec::seal(std::shared_ptr<const Ruleset> rules, const Json& document) {
  std::string text = document.dump();
  std::string hash = sha256_hex(text);
  return std::make_shared<CompiledRuleset>(CompiledRuleset{std::move(rules), std::move(text), std::move(hash)});
}

std::shared_ptr<const CompiledRuleset> read_ruleset(const Input& input) {
  const std::size_t earlier_faults = input.faults().count();
  auto rules = codec::read_rules_despite_faults(input);
  return input.faults().count() == earlier_faults ? codec::seal(std::move(rules), input.json()) : nullptr;
}

std::shared_ptr<const CompiledRuleset> read_ruleset(const Json& document) {
  Faults faults;
  auto compiled = read_ruleset(Input{document, faults});
  faults.throw_if_any();
  return compiled;
}

std::vector<Fault> ruleset_warnings(const CompiledRuleset& /*ruleset*/) { return {}; }

}  // namespace riposte
