#include "service/records/audit_list.hpp"

#include "service/audit/audit.hpp"

namespace riposte {

std::string list_audit(Database& database, const AuditFilter& filter, const Page& page) {
  const std::int64_t before = page.after() ? page.after_integer(0) : database.settled_seq("audit") + 1;
  const auto rows =
      database.read([&](Connection& db) { return store::audit_entries(db, filter, before, page.fetch()); });
  return page.document(rows, write_audit_entry, [](const AuditEntry& entry) { return std::to_string(entry.seq); });
}

}  // namespace riposte
