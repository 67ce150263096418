#include "resolver/read/ruleset_reader.hpp"

#include "resolver/core/sha256.hpp"
#include "resolver/lint/warnings.hpp"
#include "resolver/read/expansion.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace reader {

void read(const Reading& /*reading*/, const Input& input, Includes /*value*/) {
  input.fail("only the commands read other files; send the whole ruleset, as 'riposte bundle' prints it");
}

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
      read_heir(reading, entry, section[*place]);
    } else {
      read(reading, entry, section[*place]);
    }
  }
  reading.scope.ledger->reader = {};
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
