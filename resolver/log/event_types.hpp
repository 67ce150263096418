#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "resolver/core/enum_set.hpp"
#include "resolver/log/event.hpp"

namespace riposte {

/// What a name in an event is the name of, so that a formula that misspells one is refused.
enum class Domain : std::uint8_t {
  kAnyText,
  kSkill,
  kBuff,
  kResource,
  kVariable,
  kState,
  kTemplate,
  kDamageType,
  kTerrain,
  kPile,
  /// Of a number, which formulas read as a card.
  kCard,
  kListedWords
};

/// One field of an event type. The JSON, the digest, the stored form, formulas and the schema all follow from it.
struct EventField {
  enum class Kind : std::uint8_t {
    kSource,
    kTarget,
    kName,
    kNumber,
    kFlag,
    kCell,
    kCells,
    kUnits,
    kBreakdown,
    kAmounts,
    kViews,
    kNumbers
  };

  std::string_view name;
  Kind kind;
  std::uint8_t slot = 0;
  Domain domain = Domain::kAnyText;
  std::vector<std::string_view> words;
  /// Left out when it is none, `absent` or empty.
  bool optional = false;
  Fixed absent;
  /// Known before the event lands, so that a `before` trigger can read it.
  bool early = true;
  /// Frozen: a field added to a type that has been released must stay outside the digest.
  bool digested = true;
};

/// Its `targets` stand for a `target`.
constexpr bool lists_targets(EventType type) { return type == EventType::kCast || type == EventType::kWindup; }

struct EventSpec {
  EventType type;
  std::string_view name;
  /// For the text log and the console. `{field}` is filled in, and `[...]` is left out when a field in it is empty or
  /// 0.
  /// `<...>` is for the text log alone, since the console draws it.
  std::string_view sentence;
  std::string_view doc;
  std::vector<EventField> fields;
  bool hearable = true;
  /// False for a moment that only `before` triggers see.
  bool logged = true;

  const EventField* find(std::string_view field_name) const;
  bool has(EventField::Kind kind) const;
  bool has_source() const { return has(EventField::Kind::kSource); }
  bool has_target() const { return has(EventField::Kind::kTarget) || lists_targets(type); }
};

/// In the order of `EventType`.
std::span<const EventSpec> event_specs();

inline const EventSpec& spec_of(EventType type) { return event_specs()[index_of(type)]; }

using EventMask = EnumSet<EventType>;
constexpr EventMask mask_of(auto... types) {
  EventMask mask;
  (mask.add(types), ...);
  return mask;
}

/// Whether the log shows this field of this event.
inline bool is_shown(const EventField& field, const Event& event) {
  if (!field.optional) return true;
  switch (field.kind) {
    case EventField::Kind::kSource: return event.source != UnitId::kNone;
    case EventField::Kind::kTarget: return event.target != UnitId::kNone;
    case EventField::Kind::kName: return event.names[field.slot] != Symbol::kNone;
    case EventField::Kind::kCell:
    case EventField::Kind::kFlag:
    case EventField::Kind::kNumber: return event.numbers[field.slot] != field.absent;
    default: return !event.details.empty();
  }
}

}  // namespace riposte
