#pragma once

#include <string>
#include <vector>

#include "resolver/log/result.hpp"
#include "service/battles/battle_store.hpp"
#include "service/cli/row_printer.hpp"
#include "service/records/result_store.hpp"

namespace riposte {

// The rows that `riposte export` prints. A warehouse loads them by position, so columns never move.

std::vector<std::string> battle_export_columns();
/// `result` is null until it has finished.
std::vector<Cell> battle_cells(const BattleRow& row, const Result* result);
std::string battle_line(const BattleRow& row, const Result* result);

/// The last is `more`, a JSON object of the fields that have no column.
std::vector<std::string> event_export_columns();
void print_event_cells(RowPrinter& csv, const BattleRow& row, const Result& result);
std::string event_lines(const BattleRow& row, const Result& result);

/// For attacks and for changes of rating.
std::vector<std::string> arena_export_columns(ResultKind kind);
std::vector<Cell> arena_cells(ResultKind kind, const Json& item);

}  // namespace riposte
