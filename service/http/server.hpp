#pragma once

#include <memory>
#include <string>

#include "service/http/message.hpp"

namespace riposte {

class Connections;

struct ServerOptions {
  std::string host;
  /// 0 takes any free port.
  int port = 0;
  /// Requests under way at once. A write holds its thread until the commit, so this also bounds a group commit.
  std::size_t threads = 0;
  std::size_t body_limit = 0;
};

/// Answers HTTP from its construction until its destruction, which finishes the requests under way.
class HttpServer {
 public:
  HttpServer(const ServerOptions& options, const Responder& respond);
  ~HttpServer();

  const std::string& url() const { return url_; }

 private:
  std::string url_;
  std::unique_ptr<Connections> connections_;
};

}  // namespace riposte
