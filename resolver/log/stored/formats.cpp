#include "resolver/log/stored/formats.hpp"

#include <algorithm>

namespace riposte::stored {
namespace {

// Each format is the one before it, and these lines. A line names a type, new or old, and the fields that it gains:
// NAME:KIND, with the slot of a name or a number, and `?` if it is optional. A field named after its kind is just KIND.
//
// Never change or remove an entry: stored logs depend on every word. When event_types.cpp gains a type or a field, the
// test archive/logs prints the entry to add.
constexpr auto kAdditions = std::to_array<std::string_view>({
    // 1
    R"(
battle_start units:views
battle_end outcome:name3 reason:name2
round_start order:units
round_end
turn_start source extra:flag0?
turn_end source
skip source reason:name2
cast source skill:name0 targets:units cell:cell3?
fizzle source skill:name0 reason:name2
miss source skill:name0 target
damage source target skill:name0? buff:name1? damage_type:name2?
damage amount:number0 absorbed:number2 overkill:number3 hp:number1 breakdown
heal source target skill:name0? buff:name1? amount:number0 hp:number1
revive source target skill:name0? buff:name1? amount:number0 hp:number1
resource source target skill:name0? buff:name1? resource:name2 amount:number0 value:number1 covers:name3?
buff_added source target buff:name1 instance:number1 stacks:number0
buff_added duration:amounts? shield:number2? covers:name3? passive:flag3?
buff_removed target buff:name1 instance:number1 reason:name2 covers:name3?
trigger source buff:name1 instance:number1
death source target
chain_cut source buff:name1 pointer:name3
warning reason:name2 pointer:name3
max_hp_changed target max_hp:number2 hp:number1
resource_max_changed target resource:name2 max:number2 value:number1
declare source skill:name0
cut_in source skill:name0
extra_turn source target
turn_shifted source target amount:number0 order:units
enter source row:number0 slot:number1
leave source reason:name2
reposition source target row:number0 slot:number1
summon source target template:name2 units:views
transform source target template:name2? units:views
hit source skill:name0 target
redirect source target buff:name1
buff_changed source target buff:name1 instance:number1 stacks:number0
buff_changed duration:amounts? shield:number2? covers:name3?
skill_gained source target skill:name0 rank:number0 cooldown:number1 charges:number2?
skill_lost source target skill:name0
skill_changed source target skill:name0 rank:number0 cooldown:number1 charges:number2?
hp_paid source target skill:name0 amount:number0 hp:number1
variable source target variable:name2 amount:number0 value:number1 covers:name3?
adjusted target units:views
windup source skill:name0 targets:units cell:cell3? turns:number0
channel source skill:name0 turns:number0
interrupt source target skill:name0 resumes:flag0?
move source target reason:name2 amount:number0 path:cells
collide source target reason:name2 amount:number0
zone_added source buff:name1 zone:number1 trap:flag2? rounds:number0? cells
zone_removed source buff:name1 zone:number1 reason:name2
projectile source target? skill:name0? buff:name1? projectile:number1 flight:name2 cell:cell3? rounds:number0?
projectile_moved source projectile:number1 cell:cell3?
impact source target skill:name0? buff:name1? projectile:number1
projectile_ended source projectile:number1 reason:name2
decision source node:name2
threat source target amount:number0 value:number1 forgets:flag2?
wave_start wave:number0
spawn target template:name2 units:views
cue source target name:name2
)",
    // 2 also has each unit's level in its summary, and its cards.
    R"(
cast card:number2?
chosen source input:name2 value:number1? mode:name3? cell:cell3? target? card:number2?
card_created source target skill:name0? card:number2? rank:number0? into:name2? position:number1?
card_moved source target skill:name0? card:number2? from:name3? into:name2? position:number1?
card_changed source target skill:name0 card:number2 rank:number0 field:name2? value:number1?
shuffle source target pile:name2 from:name3? cards:numbers
intent source skill:name0? targets:units? node:name2?
next_order order:units
)",
});
static_assert(kAdditions.size() < 128, "a log has seven bits for its format");

/// Takes what comes before the separator, and the separator, from the front of `text`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

Field read_field(std::string_view text, int since) {
  Field field{.optional = text.ends_with('?'), .since = since};
  if (field.optional) text.remove_suffix(1);
  field.name = take_until(text, ':');
  std::string_view kind = text.empty() ? field.name : text;
  if (kind.back() >= '0' && kind.back() <= '9') {
    field.slot = kind.back() - '0';
    kind.remove_suffix(1);
  }
  field.kind = static_cast<EventField::Kind>(std::ranges::find(kKindNames, kind) - kKindNames.begin());
  return field;
}

void add_field(Type& type, const Field& field) {
  type.fields.push_back(field);
  if (field.kind == EventField::Kind::kName) {
    type.name_masks.at(field.slot) = ~std::uint32_t{0};
  } else if (is_numeric(field.kind)) {
    type.numbers.push_back(field);
    type.number_slots |= 1U << field.slot;
  } else {
    type.units_and_lists.push_back(field);
    if (field.kind == EventField::Kind::kSource) {
      type.source = field;
    } else if (field.kind == EventField::Kind::kTarget) {
      type.target = field;
    } else {
      type.list = field.kind;
      type.has_steps = field.kind == EventField::Kind::kBreakdown || field.kind == EventField::Kind::kAmounts;
    }
  }
}

void add_line(Format& format, std::string_view line) {
  const std::string_view name = take_until(line, ' ');
  const auto known = std::ranges::find(format.types, name, &Type::name);
  Type& type = known != format.types.end() ? *known : format.types.emplace_back(Type{name, format.number});
  while (!line.empty()) add_field(type, read_field(take_until(line, ' '), format.number));
}

std::vector<Format> read_formats() {
  std::vector<Format> all;
  Format format;
  for (std::string_view lines : kAdditions) {
    ++format.number;
    while (!lines.empty()) {
      if (const std::string_view line = take_until(lines, '\n'); !line.empty()) add_line(format, line);
    }
    all.push_back(format);
  }
  return all;
}

}  // namespace

std::span<const Format> formats() {
  static const std::vector<Format> all = read_formats();
  return all;
}

}  // namespace riposte::stored
