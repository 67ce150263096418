#pragma once

#include <atomic>
#include <string>

namespace riposte::postgres {

inline constexpr std::string_view kNoStandby = "its synchronous standby does not answer";

/// Where a database is, and whether it answers.
class Server {
 public:
  /// Throws unless `url` is a sound `postgresql://` URL. No message holds any part of one that is not.
  Server(std::string url, bool read_only);

  /// It may hold a password, so it is for libpq alone.
  const std::string& url() const { return url_; }
  /// For messages: the database's name, host and port.
  const std::string& name() const { return name_; }
  bool read_only() const { return read_only_; }

  /// Set while the node's heartbeat gets no answer, so that requests fail at once and do not each wait to find out.
  std::atomic<bool> is_down = false;
  /// The same for writes alone, while a commit has waited long for the synchronous standby.
  std::atomic<bool> lacks_standby = false;
  /// Set by the first connection, once it has found no pooler that shares sessions.
  mutable std::atomic<bool> gives_own_sessions = false;

 private:
  std::string url_;
  std::string name_;
  bool read_only_;
};

}  // namespace riposte::postgres
