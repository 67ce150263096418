#pragma once

#include "service/audit/audit_store.hpp"
#include "service/db/database.hpp"
#include "service/http/paging.hpp"

namespace riposte {

/// Newest first.
std::string list_audit(Database& database, const AuditFilter& filter, const Page& page);

}  // namespace riposte
