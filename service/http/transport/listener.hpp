#pragma once

#include <memory>
#include <string>

#include "service/http/descriptor.hpp"

namespace riposte {

/// A non-blocking socket that listens.
class Listener {
 public:
  /// Port 0 takes any free one. Throws, with the cause, if it cannot.
  Listener(const std::string& host, int port);

  int descriptor() const { return socket_->get(); }
  const std::string& url() const { return url_; }
  /// Whether only this machine can reach it, however the host was spelt.
  bool is_loopback() const;

 private:
  std::unique_ptr<Descriptor> socket_;
  std::string url_;
};

}  // namespace riposte
