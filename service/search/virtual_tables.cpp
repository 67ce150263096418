#include "service/search/virtual_tables.hpp"

#include <sqlite3.h>

#include "resolver/log/stored/result_blob.hpp"
#include "service/battles/battle_blob.hpp"
#include "service/battles/battle_store.hpp"

namespace riposte {
namespace {

constexpr int kBattleIdColumn = 0;
enum Plan : std::uint8_t { kEveryBattle, kOneBattle };

struct Source {
  SqliteConnection& connection;
  const ResultTable& table;
};

struct Table : sqlite3_vtab {
  Source source;
};

class Cursor : public sqlite3_vtab_cursor {
 public:
  explicit Cursor(const Source& source) : sqlite3_vtab_cursor{}, db_(source.connection), table_(source.table) {}

  void start(std::int64_t first_seq, std::int64_t last_seq) {
    position_ = first_seq - 1;
    last_seq_ = last_seq;
    open_next_battle();
  }

  void start_at(const std::string& id) {
    const std::int64_t seq = db_.integer("SELECT seq FROM main.battles WHERE id = $1", {id}).value_or(0);
    start(seq, seq);
  }

  void advance() {
    if (++row_ == size_) open_next_battle();
  }

  bool at_end() const { return size_ == 0; }
  std::int64_t row_id() const { return position_ << kRowBits | static_cast<std::int64_t>(row_); }
  Cell cell(int column) const { return column == kBattleIdColumn ? Cell{id_} : table_.cell(result_, row_, column - 1); }

 private:
  static constexpr unsigned kRowBits = 24;

  void open_next_battle() {
    row_ = size_ = 0;
    while (size_ == 0) {
      const auto next = db_.one(
          "SELECT seq, id FROM main.battles WHERE seq > $1 AND seq <= $2 AND status = 'finished' ORDER BY seq LIMIT 1",
          {position_, last_seq_}, [](const Row& row) {
            return std::pair{row.integer(0), row.text(1)};
          });
      if (!next) return;
      position_ = next->first;
      // A join of a battle's events with themselves comes back to the same battle for every row.
      if (next->second != id_) decode(next->second);
      size_ = table_.size(result_);
    }
  }

  void decode(const std::string& id) {
    try {
      result_ = table_.decode(unpack_battle(store::battle_blob(db_, position_)).result);
      id_ = id;
    } catch (const DamagedBlob& error) {
      throw DamagedBlob("battle " + id + " is damaged: " + error.what());
    }
  }

  Connection& db_;
  const ResultTable& table_;
  std::int64_t position_ = 0;
  std::int64_t last_seq_ = 0;
  std::string id_;
  Result result_;
  std::size_t row_ = 0;
  std::size_t size_ = 0;
};

struct CellSetter {
  sqlite3_context* context;

  void operator()(std::monostate /*null*/) const { sqlite3_result_null(context); }
  void operator()(std::int64_t number) const { sqlite3_result_int64(context, number); }
  void operator()(double number) const { sqlite3_result_double(context, number); }
  void operator()(Fixed number) const {
    number.is_whole() ? (*this)(number.whole()) : (*this)(static_cast<double>(number.micros) / Fixed::kScale);
  }
  void operator()(const std::string& text) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast.
    sqlite3_result_text64(context, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
};

/// No exception may pass through SQLite.
int guarded(sqlite3_vtab_cursor* cursor, const auto& work) {
  try {
    work(*static_cast<Cursor*>(cursor));
    return SQLITE_OK;
  } catch (const std::exception& error) {
    sqlite3_free(cursor->pVtab->zErrMsg);
    cursor->pVtab->zErrMsg = sqlite3_mprintf("%s", error.what());
    return SQLITE_CORRUPT_VTAB;
  }
}

int connect(sqlite3* handle, void* data, int /*count*/, const char* const* /*words*/, sqlite3_vtab** made,
            char** /*error*/) {
  const Source& source = *static_cast<Source*>(data);
  std::string declaration = "CREATE TABLE x (battle_id TEXT";
  // The others have no type, so that comparing a name such as `007` converts neither side.
  for (const std::string& column : source.table.columns) declaration += ", \"" + column + '"';
  const int code = sqlite3_declare_vtab(handle, (declaration + ')').c_str());
  if (code == SQLITE_OK) *made = new Table{{}, source};
  return code;
}

int choose_plan(sqlite3_vtab* /*table*/, sqlite3_index_info* query) {
  query->idxNum = kEveryBattle;
  query->estimatedCost = 1e12;
  query->estimatedRows = 1'000'000'000;
  for (int i = 0; i < query->nConstraint; ++i) {
    const auto& constraint = query->aConstraint[i];
    if (constraint.usable == 0 || constraint.iColumn != kBattleIdColumn) continue;
    if (constraint.op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
    if (sqlite3_stricmp(sqlite3_vtab_collation(query, i), "BINARY") != 0) continue;
    query->aConstraintUsage[i].argvIndex = 1;
    query->idxNum = kOneBattle;
    query->estimatedCost = 100;
    query->estimatedRows = 100;
    break;
  }
  return SQLITE_OK;
}

int start(sqlite3_vtab_cursor* opened, int plan, const char* /*unused*/, int /*count*/, sqlite3_value** values) {
  return guarded(opened, [&](Cursor& cursor) {
    if (plan == kEveryBattle) return cursor.start(1, std::numeric_limits<std::int64_t>::max());
    const auto* id = reinterpret_cast<const char*>(sqlite3_value_text(values[0]));
    cursor.start_at(id == nullptr ? "" : id);
  });
}

/// With no `xCreate`, the table exists under the module's name and is never written to the file.
constexpr sqlite3_module make_module() {
  sqlite3_module module{};
  module.xConnect = connect;
  module.xBestIndex = choose_plan;
  module.xDisconnect = [](sqlite3_vtab* table) {
    delete static_cast<Table*>(table);
    return SQLITE_OK;
  };
  module.xOpen = [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) {
    *made = new Cursor{static_cast<Table*>(table)->source};
    return SQLITE_OK;
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete static_cast<Cursor*>(cursor);
    return SQLITE_OK;
  };
  module.xFilter = start;
  module.xNext = [](sqlite3_vtab_cursor* opened) { return guarded(opened, [](Cursor& cursor) { cursor.advance(); }); };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return static_cast<Cursor*>(cursor)->at_end() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* opened, sqlite3_context* context, int column) {
    return guarded(opened, [&](Cursor& cursor) { std::visit(CellSetter{context}, cursor.cell(column)); });
  };
  module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
    *id = static_cast<Cursor*>(cursor)->row_id();
    return SQLITE_OK;
  };
  return module;
}

constexpr sqlite3_module kModule = make_module();

}  // namespace

void add_virtual_table(SqliteConnection& connection, const ResultTable& table) {
  const int code =
      sqlite3_create_module_v2(connection.handle(), table.name.c_str(), &kModule, new Source{connection, table},
                               [](void* source) { delete static_cast<Source*>(source); });
  if (code != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(code));
}

}  // namespace riposte
