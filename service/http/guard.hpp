#pragma once

#include <string>
#include <vector>

#include "service/access/keys.hpp"
#include "service/http/message.hpp"

namespace riposte {

struct AccessPolicy {
  /// Whether others than this machine can reach the service.
  bool exposed = false;
  /// Whether it may then still serve without keys.
  bool insecure_no_keys = false;
  /// As `normal_origin` gives them.
  std::vector<std::string> origins;
  /// Names that count as local.
  std::vector<std::string> hosts;
  /// Requests a second, for a key that has no rate of its own. 0 is no limit.
  std::int64_t rate = 0;
};

/// An origin as browsers send it, from one as people type it. Gives nothing for what is not an origin.
std::optional<std::string> normal_origin(std::string_view text);

/// Decides who may do what: by key, or, while there are no keys, by where a request comes from.
class Guard {
 public:
  Guard(KeyRing& keys, AccessPolicy policy, Clock now)
      : keys_(keys), policy_(std::move(policy)), now_(std::move(now)) {}

  /// Whether the request bears what may be a key made a moment ago. If so, `look_up` comes before `check`.
  bool has_strange_key(const HttpRequest& request) const;
  /// Unlike the others, it waits for the database.
  void look_up(const HttpRequest& request) const;
  /// Gives the refusal, if there is one. Sets the request's `caller`, and counts it against that key's rate.
  std::optional<Reply> check(HttpRequest& request, KeyScope needed) const;

  bool allows_origins() const { return !policy_.origins.empty(); }
  /// The request's Origin, if it is one that the operator allows.
  std::optional<std::string> allowed_origin(const HttpRequest& request) const;
  /// The answer to a browser that asks whether another site may call, if the request is that question.
  std::optional<Reply> preflight(const HttpRequest& request) const;

 private:
  std::optional<Reply> check_place(const HttpRequest& request) const;
  bool is_local(std::string_view host) const;

  KeyRing& keys_;
  AccessPolicy policy_;
  Clock now_;
};

}  // namespace riposte
