#include <fmt/format.h>

#include <map>

#include "resolver/core/text.hpp"
#include "resolver/lint/warnings.hpp"

namespace riposte::lint {
namespace {

std::string without_case_or_punctuation(std::string_view name) {
  std::string bare;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') {
      bare += static_cast<char>(letter - 'A' + 'a');
    } else if (std::string_view{" _-.,"}.find(letter) == std::string_view::npos) {
      bare += letter;
    }
  }
  return bare;
}

}  // namespace

void warn_of_lookalike_groups(const Ruleset& rules, Faults& warnings) {
  std::map<std::string, Symbol> of_modifiers;
  std::map<std::string, Symbol> of_buffs;
  const auto check = [&](std::map<std::string, Symbol>& seen, Symbol group, const std::string& pointer) {
    if (group == Symbol::kNone) return;
    const std::string& name = rules.symbols.text(group);
    const Symbol first = seen.emplace(without_case_or_punctuation(name), group).first->second;
    if (first == group) return;
    warnings.add(pointer, fmt::format("{} and {} are two groups; spell them alike to make them one", quote(name),
                                      quote(rules.symbols.text(first))));
  };
  for (const Buff& buff : rules.buffs) {
    const std::string& pointer = rules.symbols.text(buff.pointer);
    check(of_buffs, buff.exclusive, pointer + "/exclusive");
    for (std::size_t i = 0; i < buff.modifiers.size(); ++i)
      check(of_modifiers, buff.modifiers[i].group, fmt::format("{}/modifiers/{}/group", pointer, i));
  }
}

}  // namespace riposte::lint
