#pragma once

#include "resolver/json/writer.hpp"
#include "service/audit/audit_store.hpp"

namespace riposte {

/// Throws InvalidInput if the note is too long, is not text, or holds a secret.
Author checked(Author author);

/// `{"KEY": VALUE}`, as the state before or after a change.
std::string audited_state(std::string_view key, const auto& value) {
  JsonWriter out;
  return out.begin_object().member(key, value).end_object().take();
}

void write_audit_entry(JsonWriter& out, const AuditEntry& entry);

}  // namespace riposte
