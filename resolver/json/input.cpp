#include "resolver/json/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"

namespace riposte {
namespace {

std::string describe(const Json& json) {
  constexpr std::size_t kLongestNumber = 40;
  switch (json.kind()) {
    case Json::Kind::kNull: return "null";
    case Json::Kind::kString: return "the text " + quote(json.text());
    case Json::Kind::kArray: return "a list";
    case Json::Kind::kObject: return "an object";
    default: return json.text().size() > kLongestNumber ? json.text().substr(0, kLongestNumber) + "..." : json.text();
  }
}

std::uint64_t bit_of_key(std::string_view key) {
  const std::size_t hash = key.empty() ? 0
                                       : 7 * key.size() + 3 * std::size_t{static_cast<unsigned char>(key.front())} +
                                             static_cast<unsigned char>(key.back());
  return std::uint64_t{1} << (hash % 64);
}

}  // namespace

Input Input::over(const Input& parent) const {
  Input layered = *this;
  layered.beneath_ = std::make_shared<Input>(parent);
  layered.inherits_keys_ = true;
  return layered;
}

void Input::fail_type(std::string_view expected) const {
  fail(fmt::format("must be {}, not {}", expected, describe(*json_)));
}

std::optional<bool> Input::boolean() const {
  if (json_->is_boolean()) return json_->text() == "true";
  fail_type("true or false");
  return std::nullopt;
}

std::optional<Fixed> Input::number() const {
  const std::optional<Fixed> value = json_->is_number() ? Fixed::parse(json_->text()) : std::nullopt;
  if (!value) fail_type(json_->is_number() ? fmt::format("within ±{}", Fixed::kMaxWhole) : "a number");
  return value;
}

std::optional<std::int64_t> Input::whole(std::int64_t least, std::int64_t most) const {
  const std::string_view digits = json_->text();
  std::int64_t value = 0;
  const char* const last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value);
  if (json_->is_number() && error == std::errc{} && end == last && value >= least && value <= most) {
    return value;
  }
  fail_type(fmt::format("a whole number from {} to {}", least, most));
  return std::nullopt;
}

std::optional<std::string_view> Input::text() const {
  if (json_->is_string()) return json_->text();
  fail_type(json_->is_number() ? "text in quotes" : "text");
  return std::nullopt;
}

bool Input::check_id(std::string_view text) const {
  const std::size_t length = character_count(text);
  if (length >= 1 && length <= limits::kIdLength) return true;
  fail(fmt::format("an id has 1 to {} characters, and this one has {}", limits::kIdLength, length));
  return false;
}

std::optional<std::string_view> Input::name() const {
  if (json_->is_number() && json_->text().find_first_not_of("-0123456789") == std::string::npos) return json_->text();
  return text();
}

std::optional<std::string_view> Input::id() const {
  const auto value = name();
  return value && check_id(*value) ? value : std::nullopt;
}

std::optional<std::size_t> Input::choice(std::string_view kind, std::span<const std::string_view> choices) const {
  const auto value = text();
  if (!value) return std::nullopt;
  if (const auto found = std::ranges::find(choices, *value); found != choices.end()) return found - choices.begin();
  faults_->add_unknown(pointer_, kind, *value, choices);
  return std::nullopt;
}

std::vector<Input> Input::items() const {
  std::vector<Input> items;
  if (!json_->is_array()) {
    fail_type("a list");
    return items;
  }
  items.reserve(json_->children().size());
  for (const Json& item : json_->children()) {
    items.emplace_back(item, *faults_, pointer_to(pointer_, std::to_string(items.size())));
  }
  return items;
}

std::vector<Input> Input::entries() const {
  std::vector<Input> entries;
  if (!json_->is_object()) {
    fail_type("an object");
    return entries;
  }
  entries.reserve(json_->children().size());
  for (const Json& entry : json_->children()) {
    if (!entry.is_null()) entries.emplace_back(entry, *faults_, pointer_to(pointer_, entry.key()));
  }
  if (beneath_ == nullptr || !beneath_->json().is_object()) return entries;
  std::vector<Input> merged;
  std::ranges::set_union(entries, beneath_->entries(), std::back_inserter(merged), {}, &Input::key, &Input::key);
  return merged;
}

std::optional<Input> Input::find(std::string_view key) const {
  const Json* member = json_->find(key);
  if (member == nullptr || member->is_null()) return inherits_keys_ ? beneath_->find(key) : std::nullopt;
  Input found{*member, *faults_, pointer_to(pointer_, key)};
  if (inherits_keys_ && member->is_object()) {
    if (auto inherited = beneath_->find(key)) found.beneath_ = std::make_shared<Input>(std::move(*inherited));
  }
  return found;
}

bool Input::has(std::string_view key) const {
  const Json* member = json_->find(key);
  return (member != nullptr && !member->is_null()) || (inherits_keys_ && beneath_->has(key));
}

InputObject::InputObject(Input input) : input_(std::move(input)) {
  known_.reserve(40);
  if (!input_.json().is_object()) input_.fail_type("an object");
  if (input_.inherits_keys_) key_bits_ = ~key_bits_;
  for (const Json& member : input_.json().children()) key_bits_ |= bit_of_key(member.key());
}

std::optional<Input> InputObject::optional(std::string_view key) {
  known_.push_back(key);
  if ((key_bits_ & bit_of_key(key)) == 0) return std::nullopt;
  return input_.find(key);
}

std::optional<Input> InputObject::required(std::string_view key) {
  auto member = optional(key);
  if (!member && input_.json().is_object()) {
    input_.faults().add(pointer_to(input_.pointer(), key), fmt::format("{} is required", quote(key)));
  }
  return member;
}

void InputObject::finish() const {
  if (!input_.json().is_object()) return;
  for (const Json& member : input_.json().children()) {
    if (std::ranges::find(known_, member.key()) != known_.end()) continue;
    input_.faults().add_unknown(pointer_to(input_.pointer(), member.key()), "key", member.key(), known_);
  }
}

}  // namespace riposte
