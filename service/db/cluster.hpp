#pragma once

#include <string>
#include <vector>

#include "service/db/database.hpp"

namespace riposte {

struct ClusterSettings {
  std::int64_t lease_seconds = 15;
  std::int64_t most_connections = 16;
};

/// This node among those that serve one database. It holds a lease, which it renews for as long as it runs. What it
/// claims is left alone by the others until that lease runs out. Safe to use from any thread.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// By the database's clock.
  virtual Time now() const = 0;

  /// What it writes into the `holder` of a row that it claims.
  virtual std::int64_t id() const = 0;
  /// The SQL for rows that the node `$1` may claim: nobody's, its own, and those of a node whose lease has run out.
  static constexpr std::string_view kUnheld =
      "(holder IS NULL OR holder = $1 OR "
      "NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = holder AND leased_until > statement_timestamp()))";
  /// Runs one statement that claims rows, in a transaction of its own that waits for no disk.
  virtual void claim(std::string_view sql, const SqlValues& values, const Connection::Visitor& visit) = 0;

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
