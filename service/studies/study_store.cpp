#include "service/studies/study_store.hpp"

#include "service/rulesets/ruleset_store.hpp"

namespace riposte::store {
namespace {

std::string select_studies(std::string_view result, std::string_view rest) {
  return std::string{
      "SELECT s.seq, s.id, s.created_at, s.tool, s.status, s.ruleset_name, s.ruleset_version, t.hash, s.done, s.total, "
      "s.failure, "}
      .append(result)
      .append(" FROM studies s JOIN ruleset_texts t ON t.id = s.ruleset_text_id ")
      .append(rest);
}

StudyRow read_study_row(const Row& row) {
  return {.seq = row.integer(0),
          .id = row.text(1),
          .created_at = row.time(2),
          .tool = row.text(3),
          .status = row.text(4),
          .ruleset_name = row.text(5),
          .ruleset_version = row.integer(6),
          .ruleset_hash = row.text(7),
          .done = row.integer(8),
          .total = row.maybe_integer(9),
          .failure = row.text(10),
          .result = row.text(11)};
}

}  // namespace

void insert_study(Connection& db, const StudyRow& study, std::string_view ruleset_text, std::string_view request) {
  db.execute(
      "INSERT INTO studies (id, created_at, tool, status, ruleset_text_id, ruleset_name, ruleset_version) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7)",
      {study.id, study.created_at, study.tool, study.status, put_ruleset_text(db, study.ruleset_hash, ruleset_text),
       null_if_empty(study.ruleset_name), study.ruleset_name.empty() ? nullptr : SqlValue{study.ruleset_version}});
  db.execute("INSERT INTO open_studies (id, request) VALUES ($1, $2)", {study.id, request});
}

void update_study(Connection& db, const StudyRow& study) {
  db.execute(
      "UPDATE studies SET status = $2, done = $3, total = $4, failure = $5, result = $6 WHERE id = $1",
      {study.id, study.status, study.done, study.total, null_if_empty(study.failure), null_if_empty(study.result)});
  if (!study.is_under_way()) db.execute("DELETE FROM open_studies WHERE id = $1", {study.id});
}

void update_study_work(Connection& db, std::string_view id, const StudyWork& work) {
  db.execute("UPDATE open_studies SET journal = $2, written_by = $3, spent = $4 WHERE id = $1",
             {id, Blob{work.journal}, work.release, work.spent.count()});
}

std::optional<StudyRow> find_study(Connection& db, std::string_view id) {
  return db.one(select_studies("s.result", "WHERE s.id = $1"), {id}, read_study_row);
}

std::optional<StudyWork> find_study_work(Connection& db, std::string_view id) {
  return db.one("SELECT request, journal, written_by, spent FROM open_studies WHERE id = $1", {id}, [](const Row& row) {
    return StudyWork{row.text(0), row.blob(1), row.text(2), std::chrono::milliseconds{row.integer(3)}};
  });
}

std::vector<StudyRow> list_studies(Connection& db, std::int64_t before, std::int64_t limit) {
  return db.all(select_studies("NULL", "WHERE s.seq < $1 ORDER BY s.seq DESC LIMIT $2"), {before, limit},
                read_study_row);
}

std::int64_t count_studies_under_way(Connection& db) { return *db.integer("SELECT count(*) FROM open_studies"); }

}  // namespace riposte::store
