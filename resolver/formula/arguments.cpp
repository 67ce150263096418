#include "resolver/formula/arguments.hpp"

namespace riposte {

Arguments::Found Arguments::find(std::string_view name, const Input& use) const {
  const auto found = given.find(name);
  if (found == given.end()) {
    std::vector<std::string_view> known;
    known.reserve(given.size());
    for (const auto& [parameter, value] : given) known.push_back(parameter);
    use.faults().add_unknown(use.pointer(), "parameter", name, known);
    return {};
  }
  if (!found->second) return {};
  const Input& value = *found->second;
  const std::string_view text = value.json().text();
  return outer != nullptr && text.starts_with('$') ? outer->find(text.substr(1), value) : Found{&value, this};
}

}  // namespace riposte
