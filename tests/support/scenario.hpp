#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/battle_json.hpp"
#include "tests/support/catch.hpp"

namespace riposte::test {

using Words = std::initializer_list<std::string_view>;

/// A unit with 100 HP and speed 10, unless it says otherwise. So, left alone, units act in the order they are added.
struct Fighter {
  /// The HP it starts with. Above 100 it is the maximum too.
  std::optional<std::int64_t> hp;
  std::optional<int> speed;
  Lines skills;
  Lines passives;
  Lines buffs;
  /// Any other keys, as a JSON object. A unit with a `template` gets no default HP or speed.
  std::string more = "{}";
};

/// A battle of one round, built as JSON and read back as JSON, as a client would.
///
/// Its ruleset has these already, unless it defines its own:
///   the skill `hit` (basic; 10 damage to the first enemy), the buffs `mark` (does nothing), `stun` and `silence` (for
///   ever), and `counter` (answers each enemy's cast on its bearer with `hit`).
class Scenario {
 public:
  explicit Scenario(std::string_view ruleset = "{}");

  Scenario& party(std::string_view id, const Fighter& fighter = {}) { return add("party", id, fighter); }
  Scenario& enemy(std::string_view id, const Fighter& fighter = {}) { return add("enemy", id, fighter); }
  Scenario& rounds(int count) { return set("/ruleset/battle/max_rounds", std::to_string(count)); }
  Scenario& seed(std::uint64_t seed) { return set("/seed", std::to_string(seed)); }
  Scenario& engine(int revision) { return set("/engine", std::to_string(revision)); }
  /// Puts JSON anywhere in the request, making the objects on the way.
  Scenario& set(std::string_view pointer, std::string_view json);

  const Json& request() const { return request_; }
  /// The summary and `events`. The battle is resolved when first asked for, and again after a change.
  const Json& result() const;

  /// The events as sentences, without the starts and ends of battle, round and turn, or idle units' skips.
  Lines log() const;
  /// The events of these types as sentences.
  Lines log(Words types) const;
  /// For each event of a type, the values at these paths: `fields("damage", {"source", "amount"})` has "bat 10".
  Lines fields(std::string_view type, Words paths) const;
  /// The same for one field of every `damage`, the commonest probe.
  Lines damage(std::string_view path = "amount") const { return fields("damage", {path}); }
  /// For each event of these types, "EVENT <- ITS CAUSE".
  Lines causes(Words types) const;

  /// "OUTCOME by REASON in round N".
  std::string ending() const;
  /// A value of a unit as `battle_start` shows it, or as the result does.
  std::string at_start(std::string_view unit, std::string_view path) const;
  std::string at_end(std::string_view unit, std::string_view path) const;

  /// Why the request is refused, "POINTER: DETAIL" a line; empty when it is accepted.
  std::string refusal() const;

 private:
  Scenario& add(std::string_view side, std::string_view id, const Fighter& fighter);

  Json request_;
  mutable std::optional<Json> result_;
};

/// Whether `text` holds each of `parts`. On failure, Catch2 shows the text.
struct Mentions {
  Lines parts;

  Mentions(Words words) : parts(words.begin(), words.end()) {}
  bool operator==(const std::string& text) const;
};
std::ostream& operator<<(std::ostream& out, const Mentions& mentions);

/// A battle in which `a` deals `b` damage by this formula, once.
Scenario damage_by(std::string_view formula, std::string_view ruleset = "{}");

/// What a formula comes to, unrounded, followed by " with a warning" if it logs any.
std::string value_of(std::string_view formula);

std::string repeated(std::string_view text, int times);

}  // namespace riposte::test
