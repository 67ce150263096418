#include "service/store/sql.hpp"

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

}  // namespace riposte
