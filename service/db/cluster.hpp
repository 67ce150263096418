#pragma once

#include <set>

#include "service/jobs/job_store.hpp"
#include "service/webhooks/webhook_store.hpp"

namespace riposte {

struct ClusterSettings {
  std::int64_t lease_seconds = 15;
  std::int64_t most_readers = 16;
};

/// This node among those that serve one database. It holds a lease, which it renews for as long as it runs. What it
/// claims is left alone by the others until that lease runs out. Safe to use from any thread.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// By the database's clock.
  virtual Time now() const = 0;

  // Each gives the longest due first, and gives this node's earlier claims again unless they are `busy`.
  // Taking a job from another node raises its turn, so that `holds_job` fails there.
  virtual std::vector<Job> claim_jobs(std::string_view kind, Time now, std::int64_t limit,
                                      const std::set<std::int64_t>& busy) = 0;
  virtual std::vector<std::string> claim_overdue_battles(Time now, std::int64_t limit) = 0;
  virtual std::vector<Delivery> claim_deliveries(std::string_view webhook, Time now, std::int64_t limit,
                                                 const std::set<std::string>& busy) = 0;
  /// Whether no other node has taken it over. Ask in the write that records its attempt.
  virtual bool holds(Connection& db, const Delivery& delivery) const = 0;

  struct News {
    std::vector<std::string> topics;
    /// Set every few seconds, since a node may die between a commit and telling of it.
    bool may_lack_some = false;
  };

  /// Leaves a topic for the next exchange to pass on to the other nodes.
  virtual void tell(std::string_view topic) = 0;
  /// Passes this node's topics on, and waits a moment for those of the others. For one thread.
  virtual News exchange_news() = 0;
};

}  // namespace riposte
