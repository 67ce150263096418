#pragma once

#include "resolver/log/event_types.hpp"

namespace riposte::codec {

/// The fields of a type of event, sorted by how they are stored.
struct BlobFields {
  explicit BlobFields(const EventSpec& spec) {
    using Kind = EventField::Kind;
    for (const EventField& field : spec.fields) {
      if (field.kind == Kind::kName) {
        name_masks[field.slot] = ~std::uint32_t{0};
      } else if (field.kind == Kind::kNumber || field.kind == Kind::kFlag || field.kind == Kind::kCell) {
        numbers.push_back(&field);
        number_slots |= 1U << field.slot;
      } else {
        units_and_lists.push_back(&field);
      }
    }
  }

  std::vector<const EventField*> units_and_lists;
  std::vector<const EventField*> numbers;
  std::uint8_t number_slots = 0;
  /// All ones for each slot that holds a name.
  std::array<std::uint32_t, 4> name_masks{};
};

/// In the order of `EventType`.
inline std::span<const BlobFields> blob_fields() {
  static const std::vector<BlobFields> all(event_specs().begin(), event_specs().end());
  return all;
}

}  // namespace riposte::codec
