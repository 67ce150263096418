#pragma once

#include <libpq-fe.h>

#include <memory>

#include "service/db/sql.hpp"

// Statements and their results, in PostgreSQL's binary format.
namespace riposte::postgres {

struct ClearResult {
  void operator()(PGresult* result) const { PQclear(result); }
};
using ResultPointer = std::unique_ptr<PGresult, ClearResult>;

/// A statement that owns its values, so that it can wait to be sent.
struct Statement {
  /// Throws if a text is not UTF-8.
  explicit Statement(std::string_view text, const SqlValues& values = {});

  /// The same for any two that one prepared statement can run.
  std::string shape() const;
  /// The same for any two that ask the same.
  std::string identity() const;

  std::string sql;
  /// 0 for a null, whose type the server infers.
  std::vector<Oid> types;
  std::vector<int> lengths;
  /// The values, end to end.
  std::string bytes;
  /// Where its result goes, if anyone wants it.
  std::shared_ptr<ResultPointer> answer;
};

void visit_rows(const PGresult& result, const Connection::Visitor& visit);

/// The first column of a row.
std::int64_t integer_at(const PGresult& result, int row);

std::int64_t rows_changed(PGresult& result);

}  // namespace riposte::postgres
