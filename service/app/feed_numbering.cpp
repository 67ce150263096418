#include "service/app/feed_numbering.hpp"

#include "service/app/feed_store.hpp"

namespace riposte {

void FeedNumbering::catch_up() {
  if (!database_.has_parallel_writers()) return;
  const std::int64_t begun_before = passes_begun_;
  const std::lock_guard lock{mutex_};
  // A pass that began while this call waited has done its work.
  if (passes_begun_ != begun_before) return;
  ++passes_begun_;
  if (!database_.glance(store::has_unnumbered_items)) return;
  try {
    database_.try_write(store::number_items);
  } catch (const StoreUnavailable&) {
    return;
  }
}

}  // namespace riposte
