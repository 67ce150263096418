#include "service/db/sql.hpp"

namespace riposte {

std::exception_ptr Connection::attempt(const std::function<void()>& work) {
  std::exception_ptr failure;
  execute("SAVEPOINT attempt");
  try {
    work();
  } catch (const StoreUnavailable&) {
    // The database may have rolled everything back already.
    throw;
  } catch (...) {
    failure = std::current_exception();
    execute("ROLLBACK TO attempt");
  }
  execute("RELEASE attempt");
  return failure;
}

void Connection::send(std::string_view sql, const SqlValues& values, std::initializer_list<Lookup> /*stale*/) {
  execute(sql, values);
}

void Connection::send_for_one_row(std::string_view sql, const SqlValues& values,
                                  std::initializer_list<Lookup> /*stale*/) {
  if (execute(sql, values) != 1) throw std::logic_error(std::string{"no row was changed by: "}.append(sql));
}

}  // namespace riposte
