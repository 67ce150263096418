#pragma once

#include "service/db/sqlite/connection.hpp"
#include "service/search/result_tables.hpp"

namespace riposte {

/// Makes `table` readable on this connection alone, over the blobs of finished battles, with `battle_id` as its first
/// column. A query that fixes `battle_id` opens only that battle's blob.
void add_virtual_table(SqliteConnection& connection, const ResultTable& table);

}  // namespace riposte
