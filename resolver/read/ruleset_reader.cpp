#include "resolver/read/ruleset_reader.hpp"

#include "resolver/core/sha256.hpp"
#include "resolver/lint/warnings.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/rules/link.hpp"

namespace riposte {
namespace reader {

/// Its definitions were put in place by `declare`.
template <class Item>
void read(const Reading& reading, const Input& input, Section<Item>& section) {
  for (const Input& entry : input.entries()) {
    const auto place = section.names->find(entry.key());
    if (!place) continue;
    reading.scope.ledger->reader = {section.names, *place};
    read(reading, entry, section[*place]);
  }
  reading.scope.ledger->reader = {};
}

}  // namespace reader

std::shared_ptr<const Ruleset> reader::read_rules_despite_faults(const Input& input) {
  auto rules = std::make_shared<Ruleset>();
  declare_all(input, *rules);
  const Reading reading{.rules = *rules,
                        .symbols = rules->symbols,
                        .prefix = input.pointer().size(),
                        .scope = {.ledger = &rules->ledger}};
  read_object(reading, input, *rules);
  link(*rules, {*rules, input.faults(), input.pointer()});
  return rules;
}

std::shared_ptr<const CompiledRuleset> reader::seal(std::shared_ptr<const Ruleset> rules, const Json& document) {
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
