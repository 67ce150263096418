#pragma once

#include "resolver/formula/scope.hpp"
#include "resolver/json/input.hpp"

namespace riposte {

/// Compiles a JSON number, boolean or text. Faults go to the input. The caller sets the formula's `pointer`.
Formula compile_formula(const Input& input, const Scope& scope, const Vocabulary& vocabulary, Symbols& symbols);

/// Checks a named formula or a constant on its own, and says whether it is constant.
bool check_definition(const Input& input, std::string_view name, const NamedFormula& named, const Scope& scope,
                      const Vocabulary& vocabulary, Symbols& symbols);

/// Reports a name that an event's field of this domain can't hold.
void check_name(const Input& input, std::string_view name, Domain domain, std::span<const std::string_view> words,
                const Vocabulary& vocabulary);

/// The warning for a constant chance above 1.
std::string certain_chance(Fixed probability);

}  // namespace riposte
