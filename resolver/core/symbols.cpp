#include "resolver/core/symbols.hpp"

namespace riposte {

Symbols::Symbols() {
  for (const std::string_view text : kWords) intern(text);
}

Symbol Symbols::intern(std::string_view text) {
  for (const Symbols* symbols = this; symbols != nullptr; symbols = symbols->parent_) {
    if (const auto found = symbols->by_text_.find(text); found != symbols->by_text_.end()) return found->second;
  }
  const auto symbol = static_cast<Symbol>(size());
  by_text_.emplace(table_->emplace_back(text), symbol);
  return symbol;
}

const std::string& Symbols::text(Symbol symbol) const {
  return index_of(symbol) < first_ ? parent_->text(symbol) : (*table_)[index_of(symbol) - first_];
}

std::size_t NameTable::add(std::string_view name) {
  const auto [place, is_new] = places_.emplace(name, names_.size());
  if (is_new) names_.emplace_back(place->first);
  return place->second;
}

std::optional<std::size_t> NameTable::find(std::string_view name) const {
  const auto found = places_.find(name);
  return found == places_.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace riposte
