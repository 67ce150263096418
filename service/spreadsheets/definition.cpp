#include "service/spreadsheets/definition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"

namespace riposte::tables {
namespace {

using Assignments = std::span<Assignment>;

/// Takes from the front those that go the same way at this depth.
Assignments take_group(Assignments& rest, std::size_t depth) {
  const Step& step = rest.front().steps[depth];
  const auto end = std::ranges::find_if(rest, [&](const Assignment& other) { return other.steps[depth] != step; });
  const Assignments group{rest.begin(), end};
  rest = rest.subspan(group.size());
  return group;
}

/// Builds each object and list once, from assignments in order of path. Setting them one by one would take quadratic
/// time in a curve of many rows.
class DefinitionBuilder {
 public:
  DefinitionBuilder(const std::string& pointer, Findings& errors, Allowance& values)
      : pointer_(pointer), errors_(errors), values_(values) {}

  /// All of `rest` lead to `here`, in `depth` steps. Gives nothing if there is still nothing there.
  std::optional<Json> build(const Json* before, Assignments rest, std::size_t depth, const std::string& here) {
    Assignment* whole = nullptr;
    for (; !rest.empty() && rest.front().steps.size() == depth; rest = rest.subspan(1)) {
      Assignment& next = rest.front();
      if (whole == nullptr) origins_.push_back({here, next.place});
      if (!next.value) continue;
      if (whole == nullptr) {
        whole = &next;
      } else if (next.value->dump() != whole->value->dump()) {
        const std::string other = name_from(*next.place.sheet, whole->place);
        errors_.add(next.place, fmt::format("{} gives this another value", other), pointer_ + here);
      }
    }
    if (whole != nullptr && (rest.empty() || (!whole->value->is_array() && !whole->value->is_object()))) {
      refuse(rest, depth, "is a single value, with no parts");
      return std::move(whole->value);
    }
    if (whole != nullptr) before = &*whole->value;
    if (rest.empty()) return before == nullptr ? std::nullopt : std::optional{*before};

    if (before != nullptr && before->is_array()) take_keys_as_indexes(rest, depth);
    const auto items =
        std::ranges::find_if(rest, [&](const Assignment& each) { return each.steps[depth].index.has_value(); });
    if (items == rest.begin()) return build_list(before, rest, depth, here, whole != nullptr);
    refuse({items, rest.end()}, depth, "has keys, so it is not a list");
    return build_object(before, {rest.begin(), items}, depth, here);
  }

  std::vector<Origin> take_origins() {
    std::ranges::stable_sort(origins_, {}, &Origin::pointer);
    return std::move(origins_);
  }

 private:
  void refuse(Assignments parts, std::size_t depth, std::string_view reason) {
    for (const Assignment& part : parts) {
      const std::string name = quote(heading_of(std::span{part.steps}.first(depth)));
      errors_.add(part.place, fmt::format("this row's {} {}", name, reason), pointer_ + pointer_of(part.steps));
    }
  }

  /// Under `meta` or `rows`, only what is there already tells a list from an object.
  static void take_keys_as_indexes(Assignments all, std::size_t depth) {
    for (Assignment& each : all) {
      Step& step = each.steps[depth];
      if (const auto index = parse_integer(step.key); index >= 0 && !step.index && !each.own_keys) step.index = *index;
    }
    std::ranges::stable_sort(all, {}, &Assignment::steps);
  }

  std::optional<Json> build_child(const Json* before, Assignments group, std::size_t depth, const std::string& here) {
    // The bytes of the pointer, since each origin keeps its own.
    values_.spend(before == nullptr ? 1 : 0, here.size());
    return build(before, group, depth + 1, here);
  }

  Json build_object(const Json* before, Assignments rest, std::size_t depth, const std::string& here) {
    std::map<std::string, Json> members;
    while (!rest.empty()) {
      const Assignments group = take_group(rest, depth);
      std::string key = group.front().steps[depth].key;
      auto member = build_child(before != nullptr ? before->find(key) : nullptr, group, depth, pointer_to(here, key));
      if (member) members.emplace(std::move(key), std::move(*member));
    }
    if (before != nullptr && before->is_object()) {
      for (const Json& member : before->children()) members.try_emplace(member.key(), member);
    }
    Json object = Json::object();
    for (auto& [key, member] : members) object.set(key, std::move(member));
    return object;
  }

  /// An index past the end adds the next item. New items replace those that the ruleset has and no cell sets, so
  /// that a second import gives the same list as the first.
  Json build_list(const Json* before, Assignments rest, std::size_t depth, const std::string& here, bool is_own) {
    const auto old = before != nullptr && before->is_array() ? before->children() : std::span<const Json>{};
    const bool keeps_all = is_own || rest.back().steps[depth].index != kNewItem;
    Json list = Json::array();
    const auto keep_until = [&](std::size_t end) {
      while (list.children().size() < std::min(end, old.size())) list.push_back(old[list.children().size()]);
    };
    while (!rest.empty()) {
      const Assignments group = take_group(rest, depth);
      const std::size_t index = *group.front().steps[depth].index;
      if (keeps_all || index != kNewItem) keep_until(index);
      const std::size_t origins = origins_.size();
      const std::string place = pointer_to(here, std::to_string(list.children().size()));
      if (auto item = build_child(index < old.size() ? &old[index] : nullptr, group, depth, place)) {
        list.push_back(std::move(*item));
      } else {
        origins_.resize(origins);
      }
    }
    if (keeps_all) keep_until(old.size());
    return list;
  }

  const std::string& pointer_;
  Findings& errors_;
  Allowance& values_;
  std::vector<Origin> origins_;
};

const Origin* first_origin_from(const std::vector<Origin>& origins, std::string_view pointer) {
  const auto found =
      std::ranges::partition_point(origins, [&](const Origin& origin) { return origin.pointer < pointer; });
  return found == origins.end() ? nullptr : &*found;
}

}  // namespace

const Place* Definition::holder_of(std::string_view pointer) const {
  for (;; pointer = pointer.substr(0, pointer.rfind('/'))) {
    const Origin* origin = first_origin_from(origins, pointer);
    if (origin != nullptr && origin->pointer == pointer) return &origin->place;
    if (pointer.empty()) return nullptr;
  }
}

const Place* Definition::neighbour_of(std::string_view pointer) const {
  for (; !pointer.empty(); pointer = pointer.substr(0, pointer.rfind('/'))) {
    const std::string parent = std::string(pointer) + '/';
    const Origin* origin = first_origin_from(origins, parent);
    if (origin != nullptr && origin->pointer.starts_with(parent)) return &origin->place;
  }
  return nullptr;
}

Definition build_definition(const Json* before, std::vector<Assignment> assignments, const std::string& pointer,
                            Findings& errors, Allowance& values) {
  std::ranges::stable_sort(assignments, {}, &Assignment::steps);
  DefinitionBuilder builder{pointer, errors, values};
  return {builder.build(before, assignments, 0, "").value_or(Json::object()), builder.take_origins()};
}

}  // namespace riposte::tables
