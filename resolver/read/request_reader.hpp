#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "resolver/core/revision.hpp"
#include "resolver/read/command.hpp"
#include "resolver/read/ruleset_reader.hpp"
#include "resolver/state/request.hpp"

namespace riposte {

struct Ledger;

/// Looks up a request's `ruleset` when it is text. It reports a failure on the input and leaves `compiled` null.
using RulesetFinder = std::function<RulesetChoice(const Input& reference)>;

/// Reads a request. Gives nothing when it has faults, which go to the input's `faults()`.
/// Without a finder, only an inline ruleset is accepted.
std::optional<Request> read_request(const Input& input, const RulesetFinder& find_ruleset = {});

/// The same for a whole document. Throws InvalidInput.
Request read_request(const Json& document, const RulesetFinder& find_ruleset = {});

/// Reads a request under the given rules, whatever its own `ruleset` says; it may have none. A ledger is told
/// what the request refers to.
std::optional<Request> read_request(const Input& input, const RulesetChoice& ruleset, Ledger* ledger = nullptr);

/// Checks one side, `{"units": [...]}`, on its own. Faults go to the input's `faults()`.
void check_side(const Input& input, const CompiledRuleset& ruleset, const Revision& revision = {});

/// A checked side, with this in front of its units' ids, so that two teams may both have a `knight`.
Json with_prefixed_ids(Json side, const std::string& prefix);

}  // namespace riposte
