#pragma once

#include "service/store/result_tables.hpp"
#include "service/store/sqlite/connection.hpp"

namespace riposte {

/// Makes `table` readable on this connection alone, over the blobs of finished battles, with `battle_id` as its first
/// column. A query that fixes `battle_id` opens only that battle's blob.
void add_virtual_table(SqliteConnection& connection, const ResultTable& table);

}  // namespace riposte
