#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace riposte {

struct WebAddress {
  /// In lower case; an IPv6 address has its brackets.
  std::string host;
  std::string port;
};

/// Where WebhookClient would connect for this URL. Gives nothing unless it is http or https, with no user name.
std::optional<WebAddress> destination_of(const std::string& url);

/// Posts many requests at once from one thread, with libcurl. It follows no redirect and uses no proxy.
class WebhookClient {
 public:
  struct Outcome {
    std::int64_t ticket = 0;
    /// 0 when no answer came, and then `error` says why.
    long status = 0;
    std::string error;
    std::chrono::seconds retry_after{0};
  };

  WebhookClient(std::chrono::seconds timeout, std::string ca_file);
  ~WebhookClient();

  /// Starts a POST. Each header is a whole line. `ticket` comes back in its outcome.
  void post(std::int64_t ticket, const std::string& url, const std::vector<std::string>& headers, std::string body);
  /// Moves the requests on, waiting at most `patience` for one to end, and gives those that have.
  std::vector<Outcome> collect(std::chrono::milliseconds patience);

 private:
  struct State;

  std::chrono::seconds timeout_;
  std::string ca_file_;
  std::unique_ptr<State> state_;
};

}  // namespace riposte
