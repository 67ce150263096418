#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/core/fixed.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"

namespace riposte {

/// A value in a user's document, with its JSON Pointer. A reader that meets the wrong thing reports a fault and
/// gives nothing, so reading goes on and finds the other faults too. A member that is null counts as absent.
class Input {
 public:
  Input(const Json& json, Faults& faults, std::string pointer = "")
      : json_(&json), faults_(&faults), pointer_(std::move(pointer)) {}

  /// This object with the keys of `parent` beneath its own. Where both have a key, `entries` gives those of both, and
  /// all else is this one's, whole. What is inherited keeps its own pointer.
  Input over(const Input& parent) const;

  const Json& json() const { return *json_; }
  const std::string& key() const { return json_->key(); }
  const std::string& pointer() const { return pointer_; }
  Faults& faults() const { return *faults_; }

  void fail(std::string detail) const { faults_->add(pointer_, std::move(detail)); }
  /// Reports "must be EXPECTED, not" what it is.
  void fail_type(std::string_view expected) const;

  std::optional<bool> boolean() const;
  std::optional<Fixed> number() const;
  std::optional<std::int64_t> whole(std::int64_t least, std::int64_t most) const;
  std::optional<std::string_view> text() const;
  /// Text, or a whole number's digits.
  std::optional<std::string_view> name() const;
  /// The same, of 1 to 128 characters.
  std::optional<std::string_view> id() const;
  /// The index of this text among `choices`.
  std::optional<std::size_t> choice(std::string_view kind, std::span<const std::string_view> choices) const;

  /// An array's items.
  std::vector<Input> items() const;
  /// The members of an object whose keys are the user's own, in order of key.
  std::vector<Input> entries() const;
  std::optional<Input> find(std::string_view key) const;
  bool has(std::string_view key) const;

  /// Whether `text`, which is this value or its key, is 1 to 128 characters. Reports it if not.
  bool check_id(std::string_view text) const;

 private:
  friend class InputObject;

  const Json* json_;
  Faults* faults_;
  std::string pointer_;
  std::shared_ptr<const Input> beneath_;
  /// `find` looks beneath, and not only `entries`.
  bool inherits_keys_ = false;
};

/// An object with a fixed set of keys. Ask for each key, then call `finish`, which reports the others.
class InputObject {
 public:
  explicit InputObject(Input input);

  const Input& input() const { return input_; }
  /// The key must outlive this object.
  std::optional<Input> optional(std::string_view key);
  std::optional<Input> required(std::string_view key);
  void finish() const;

 private:
  Input input_;
  std::vector<std::string_view> known_;
  /// A bit for each key that it may have, by a hash. Most of those that are asked for are absent.
  std::uint64_t key_bits_ = 0;
};

}  // namespace riposte
