#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "resolver/json/json.hpp"

namespace riposte {

/// Builds a Json from its values, in the order of the text. Each offset is that of a token in the text.
class JsonBuilder {
 public:
  using Kind = Json::Kind;

  JsonBuilder(std::string_view text, const ParseOptions& options) : text_(text), options_(options) {
    pending_.reserve(32);
    open_.reserve(8);
    members_.reserve(16);
  }

  Json take() { return std::move(pending_.front()); }

  /// The text must last until its value is added.
  void key(std::string_view text, std::size_t offset) {
    key_ = text;
    key_offset_ = offset;
  }

  void add(Kind kind, std::string_view text, std::size_t offset) {
    if (++values_ > options_.most_values) throw TooManyValues{};
    const bool is_member = !open_.empty() && innermost().is_object();
    Json& value = pending_.emplace_back();
    value.kind_ = kind;
    value.offset_ = static_cast<std::uint32_t>(is_member ? key_offset_ : offset) + options_.first_offset;
    if (!text.empty()) value.text_.append(text);
    if (is_member) value.key_.append(key_);
  }

  void open(Kind kind, std::size_t offset) {
    add(kind, "", offset);
    open_.push_back(pending_.size() - 1);
    if (open_.size() > limits::kJsonDepth) {
      fail(fmt::format("nested too deep: the limit is {} levels", limits::kJsonDepth), "",
           innermost().offset_ - options_.first_offset);
    }
  }

  void close() {
    if (innermost().is_object()) {
      take_members();
    } else {
      innermost().children_.assign(std::move_iterator{children().begin()}, std::move_iterator{children().end()});
    }
    pending_.resize(open_.back() + 1);
    open_.pop_back();
  }

  std::string open_pointer() const {
    std::string pointer;
    for (std::size_t i = 1; i < open_.size(); ++i) {
      const bool is_member = pending_[open_[i - 1]].is_object();
      pointer = pointer_to(pointer, is_member ? pending_[open_[i]].key_ : std::to_string(open_[i] - open_[i - 1] - 1));
    }
    return pointer;
  }

  [[noreturn]] void fail(std::string_view reason, std::string pointer, std::size_t offset) const {
    const auto [line, column] = position_of(text_, offset);
    throw MalformedJson(fmt::format("{} (line {}, column {})", reason, line, column), std::move(pointer), offset);
  }

 private:
  Json& innermost() { return pending_[open_.back()]; }
  std::span<Json> children() { return std::span{pending_}.subspan(open_.back() + 1); }

  void take_members() {
    members_.clear();
    for (Json& member : children()) members_.push_back(&member);
    std::ranges::sort(members_, {}, &Json::key_);
    if (const auto twin = std::ranges::adjacent_find(members_, {}, &Json::key_); twin != members_.end()) {
      fail("duplicate key " + quote(twin[0]->key_), pointer_to(open_pointer(), twin[0]->key_),
           std::max(twin[0]->offset_, twin[1]->offset_) - options_.first_offset);
    }
    std::vector<Json>& sorted = innermost().children_;
    sorted.reserve(members_.size());
    for (Json* member : members_) sorted.push_back(std::move(*member));
  }

  std::string_view text_;
  ParseOptions options_;
  std::size_t values_ = 0;
  std::string_view key_;
  std::size_t key_offset_ = 0;
  /// Each open array or object, followed by its children so far. They move once, when their number and order are known.
  std::vector<Json> pending_;
  /// Places in `pending_`.
  std::vector<std::size_t> open_;
  std::vector<Json*> members_;
};

}  // namespace riposte
