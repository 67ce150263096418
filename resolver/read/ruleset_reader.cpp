#include "resolver/read/ruleset_reader.hpp"

#include <fmt/format.h>

#include "resolver/core/sha256.hpp"
#include "resolver/core/text.hpp"
#include "resolver/lint/warnings.hpp"
#include "resolver/read/expansion.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace reader {

void read(const Reading& /*reading*/, const Input& input, Includes /*value*/) {
  input.fail("only the commands read other files; send the whole ruleset, as 'riposte bundle' prints it");
}

namespace {

/// A fault between a child's keys may be about one that is not written in the child.
void name_parent(const Input& child, const Input& parent, Fault& fault) {
  const std::string own = child.pointer() + "/";
  if (!(fault.pointer + "/").starts_with(own) || fault.detail.starts_with("unknown ")) return;
  std::vector<std::string> keys{fault.pointer.substr(std::min(own.size(), fault.pointer.size()))};
  if (keys.front().find('/') != std::string::npos) return;
  for (std::size_t at = 0; (at = fault.detail.find('\'', at)) != std::string::npos;) {
    const std::string_view rest = std::string_view{fault.detail}.substr(++at);
    keys.emplace_back(rest.substr(0, identifier_length(rest)));
  }
  for (const std::string& key : keys) {
    const auto found = child.find(key);
    if (!found || found->pointer().starts_with(own)) continue;
    fault.detail +=
        fmt::format("; {} is inherited from {}, and a child can't drop a key", quote(key), quote(parent.key()));
    return;
  }
}

/// For the warning about an override that is misspelt.
void note_names(const Reading& reading, const Input& child, const Input& parent, std::string_view key,
                const NameTable& names) {
  const auto entries_of = [&](const Input& definition) {
    const auto map = definition.find(key);
    return map && map->json().is_object() ? map->entries() : std::vector<Input>{};
  };
  const std::vector<Input> inherited = entries_of(parent);
  Ledger& ledger = *reading.scope.ledger;
  for (const Input& entry : entries_of(child)) {
    const auto place = names.find(entry.key());
    if (!place) continue;
    const bool is_new = !std::ranges::binary_search(inherited, entry.key(), {}, &Input::key);
    ledger.heirs_names.push_back({ledger.reader,
                                  {&names, *place},
                                  entry.pointer().substr(reading.prefix),
                                  std::string(is_new ? std::string_view{parent.key()} : std::string_view{})});
  }
}

}  // namespace

/// Its input lies over its parent's already.
template <class Item>
void read_heir(const Reading& reading, const Input& input, Item& item) {
  FieldReader field{reading, input};
  const Item* parent = nullptr;
  field.optional("extends", parent, "");
  item.describe(field);
  field.finish();
  if constexpr (std::is_same_v<Item, UnitSpec>) check_unit(input, reading.rules, item);
}

/// Its definitions were put in place by `declare`.
template <class Item>
void read(const Reading& reading, const Input& input, Section<Item>& section) {
  const std::vector<Input> written = input.entries();
  for (const Input& entry : kExtends<Item> ? reading.expansion->definitions(section.key) : written) {
    const auto place = section.names->find(entry.key());
    if (!place) continue;
    reading.scope.ledger->reader = {section.names, *place};
    if constexpr (kExtends<Item>) {
      const Input* parent = reading.expansion->parent_of(section.key, entry);
      entry.faults().reword([&] { read_heir(reading, entry, section[*place]); },
                            [&](Fault& fault) {
                              if (parent != nullptr) name_parent(entry, *parent, fault);
                            });
      if (parent == nullptr) continue;
      if constexpr (std::is_same_v<Item, Skill>)
        note_names(reading, entry, *parent, "fields", reading.rules.vocabulary.skill_fields);
      if constexpr (std::is_same_v<Item, Buff>)
        note_names(reading, entry, *parent, "values", section[*place].values.names);
    } else {
      read(reading, entry, section[*place]);
    }
  }
  reading.scope.ledger->reader = Declared{};
}

}  // namespace reader

std::shared_ptr<const Ruleset> reader::read_rules_despite_faults(const Input& input) {
  auto rules = std::make_shared<Ruleset>();
  Expansion expansion{input};
  declare_all(input, expansion, *rules);
  const Reading reading{.rules = *rules,
                        .symbols = rules->symbols,
                        .prefix = input.pointer().size(),
                        .scope = {.ledger = &rules->ledger},
                        .expansion = &expansion};
  rules->ledger.warnings.reword([&] { read_object(reading, input, *rules); },
                                [&](Fault& warning) { warning.pointer.erase(0, reading.prefix); });
  link(*rules, {*rules, input.faults(), input.pointer()});
  return rules;
}

std::shared_ptr<const CompiledRuleset> reader::seal(std::shared_ptr<const Ruleset> rules, Json document) {
  document.drop_nulls();
  std::string text = document.dump();
  std::string hash = sha256_hex(text);
  return std::make_shared<CompiledRuleset>(CompiledRuleset{std::move(rules), std::move(text), std::move(hash)});
}

std::shared_ptr<const CompiledRuleset> read_ruleset(const Input& input) {
  const std::size_t earlier_faults = input.faults().count();
  auto rules = reader::read_rules_despite_faults(input);
  return input.faults().count() == earlier_faults ? reader::seal(std::move(rules), input.json()) : nullptr;
}

std::shared_ptr<const CompiledRuleset> read_ruleset(const Json& document) {
  Faults faults;
  auto compiled = read_ruleset(Input{document, faults});
  faults.throw_if_any();
  return compiled;
}

std::vector<Fault> ruleset_warnings(const CompiledRuleset& ruleset) { return lint::find_warnings(*ruleset.rules); }

}  // namespace riposte
