#include "resolver/json/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "resolver/core/text.hpp"
#include "resolver/json/writer.hpp"

namespace riposte {
namespace {

auto place_of(auto& members, std::string_view key) {
  return std::partition_point(members.begin(), members.end(), [&](const Json& member) { return member.key() < key; });
}

std::string unescape_token(std::string_view token) {
  std::string key;
  for (std::size_t i = 0; i < token.size(); ++i) {
    const bool escape = token[i] == '~' && i + 1 < token.size();
    key += !escape ? token[i] : (token[++i] == '1' ? '/' : '~');
  }
  return key;
}

const Json* child_at(const Json& parent, std::string_view token) {
  if (!parent.is_array()) return parent.find(unescape_token(token));
  std::size_t index = 0;
  const char* const last = token.data() + token.size();
  const auto [end, error] = std::from_chars(token.data(), last, index);
  const bool valid = error == std::errc{} && end == last && index < parent.children().size();
  return valid ? &parent.children()[index] : nullptr;
}

/// How many levels of keys under this member of a ruleset or a request are names that the user chose.
int levels_of_names(const Json& member) {
  static constexpr auto kMaps = std::to_array<std::string_view>(
      {"action_lists", "arguments",    "attributes", "behaviours", "buffs",    "charges_spent", "constants",
       "cost",         "damage_types", "encounters", "fields",     "formulas", "growth",        "items",
       "loot",         "resources",    "results",    "skills",     "states",   "tables",        "tags",
       "templates",    "terrains",     "values",     "variables"});
  if (!member.is_object()) return 0;
  return member.key() == "rows" ? 2 : int{std::ranges::find(kMaps, member.key()) != kMaps.end()};
}

}  // namespace

TextPosition position_of(std::string_view text, std::size_t offset) {
  std::string_view before = text.substr(0, offset);
  if (before.starts_with("\xEF\xBB\xBF")) before.remove_prefix(3);
  return {.line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          .column = character_count(before.substr(before.rfind('\n') + 1)) + 1};
}

const Json* Json::find(std::string_view key) const {
  if (!is_object()) return nullptr;
  // Readers ask small objects for many keys that they lack, and most of those differ in length.
  if (children_.size() <= 16) {
    for (const Json& member : children_) {
      if (member.key_ == key) return &member;
    }
    return nullptr;
  }
  const auto place = place_of(children_, key);
  return place != children_.end() && place->key_ == key ? &*place : nullptr;
}

const Json& Json::at(std::string_view key) const {
  if (const Json* member = find(key)) return *member;
  throw std::out_of_range("no JSON member " + quote(key));
}

const Json& Json::follow(std::string_view& pointer) const {
  const Json* here = this;
  while (pointer.starts_with('/')) {
    const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
    const Json* child = child_at(*here, pointer.substr(1, end - 1));
    if (child == nullptr) break;
    here = child;
    pointer.remove_prefix(end);
  }
  return *here;
}

const Json* Json::find_pointer(std::string_view pointer) const {
  const Json& reached = follow(pointer);
  return pointer.empty() ? &reached : nullptr;
}

Json* Json::find_pointer(std::string_view pointer) {
  return const_cast<Json*>(std::as_const(*this).find_pointer(pointer));
}

std::size_t Json::offset_of(std::string_view pointer) const { return follow(pointer).offset_; }

Json& Json::set(std::string_view key, Json value) {
  value.key_ = key;
  const auto place = place_of(children_, key);
  if (place != children_.end() && place->key_ == key) return *place = std::move(value);
  return *children_.insert(place, std::move(value));
}

void Json::erase(std::string_view key) {
  std::erase_if(children_, [&](const Json& member) { return member.key_ == key; });
}

void Json::push_back(Json value) {
  value.key_.clear();
  children_.push_back(std::move(value));
}

void Json::assign(Json value) {
  value.key_ = std::move(key_);
  *this = std::move(value);
}

void Json::set_members(std::vector<Json> members) {
  children_ = std::move(members);
  std::ranges::sort(children_, {}, &Json::key_);
}

void Json::drop_nulls() { drop_nulls(levels_of_names(*this)); }

void Json::drop_nulls(int levels) {
  const auto stays = [&](const Json& member) { return levels == 0 && member.key_ == "meta"; };
  if (is_object()) std::erase_if(children_, [&](const Json& member) { return member.is_null() && !stays(member); });
  for (Json& child : children_) {
    if (!stays(child)) child.drop_nulls(levels > 0 ? levels - 1 : levels_of_names(child));
  }
}

std::string Json::dump() const {
  JsonWriter out;
  out.value(*this);
  return out.take();
}

}  // namespace riposte
