#include "service/audit/audit.hpp"

#include <fmt/format.h>

#include "resolver/core/text.hpp"
#include "resolver/json/faults.hpp"
#include "service/base/encoding.hpp"
#include "service/base/key_scope.hpp"

namespace riposte {

Author checked(Author author) {
  constexpr std::size_t kLongestNote = 500;
  const std::string& note = author.note;
  if (!is_plain_text(note) || character_count(note) > kLongestNote)
    throw InvalidInput("", fmt::format("a note is text of at most {} characters", kLongestNote));
  if (note.find(kKeyPrefix) != std::string::npos || note.find("whsec_") != std::string::npos)
    throw InvalidInput("",
                       "the note seems to hold an API key or a webhook's secret, which the audit trail never keeps");
  return author;
}

void write_audit_entry(JsonWriter& out, const AuditEntry& entry) {
  const auto& [seq, created_at, author, change] = entry;
  const auto text_or_null = [&](std::string_view key, const std::string& text) {
    text.empty() ? out.key(key).null() : out.member(key, text);
  };
  out.begin_object().member("at", time_text(created_at)).member("via", author.via);
  text_or_null("key", author.key);
  out.member("action", change.action).key("target").begin_object();
  if (!change.target_kind.empty()) out.member(change.target_kind, change.target);
  if (!change.player.empty()) out.member("player", change.player);
  out.end_object().key("before").raw(change.before.empty() ? "null" : change.before);
  out.key("after").raw(change.after.empty() ? "null" : change.after);
  text_or_null("note", author.note);
  out.end_object();
}

}  // namespace riposte
