#include "service/http/transport/client.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "service/http/problems.hpp"
#include "service/http/transport/answer.hpp"
#include "service/http/transport/request_head.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

constexpr std::chrono::seconds kLingerTime{2};
/// A refused body up to this size is read, which keeps the connection. A larger one is not worth that.
constexpr std::size_t kMostSkipped = 65'536;

}  // namespace

HttpClient::HttpClient(int descriptor, std::string peer, Gateway& gateway, const HttpLimits& limits)
    : socket_(descriptor), peer_(std::move(peer)), gateway_(gateway), limits_(limits) {}

void HttpClient::enter(Phase phase) {
  if (std::exchange(phase_, phase) != phase) phase_began_ = Steady::now();
}

void HttpClient::advance() {
  if (phase_ == Phase::kWaiting) {
    enter(Phase::kReady);
  } else if (phase_ == Phase::kSending) {
    note_sent(socket_.send_rest());
  } else if (!socket_.receive()) {
    drop(400, "the request was cut short");
  }
  use_input();
}

void HttpClient::use_input() {
  while ((phase_ == Phase::kIdle || phase_ == Phase::kReceiving) && !socket_.input().empty()) {
    std::optional<Reply> reply;
    try {
      reply = read_request();
    } catch (const std::exception&) {
      reply = problem_reply(std::current_exception());
    }
    if (!reply) return;
    answer(std::move(*reply));
  }
  if (phase_ == Phase::kLingering) socket_.use(socket_.input().size());
}

std::optional<Reply> HttpClient::read_request() {
  if (!exchange_) {
    if (!read_head()) return std::nullopt;
    const bool asks = expects_continue(exchange_->request) && !body_.done() && socket_.input().empty();
    if (held_reply_ && (asks || !body_.is_within(kMostSkipped))) return std::exchange(held_reply_, std::nullopt);
    if (asks && (!socket_.send("HTTP/1.1 100 Continue\r\n\r\n") || socket_.has_unsent())) enter(Phase::kGone);
  }
  std::string& body = exchange_->request.body;
  socket_.use(body_.read(socket_.input(), body));
  exchange_->body_size = body.size();
  exchange_->received_at = Steady::now();
  if (!body_.done()) return std::nullopt;
  keep_alive_ = wants_keep_alive(exchange_->request);
  if (!held_reply_) enter(Phase::kReady);
  return std::exchange(held_reply_, std::nullopt);
}

bool HttpClient::read_head() {
  // Some clients send a blank line after a body.
  socket_.use(std::min(socket_.input().find_first_not_of("\r\n"), socket_.input().size()));
  if (socket_.input().empty()) return false;
  enter(Phase::kReceiving);
  const std::size_t size = head_size(socket_.input());
  if (size == 0) return false;

  exchange_ = std::make_unique<Exchange>();
  exchange_->request = parse_head(socket_.input().substr(0, size));
  exchange_->head_size = size;
  socket_.use(size);
  exchange_->request.value_limit = limits_.json_values;
  try {
    held_reply_ = gateway_.admit(*exchange_);
  } catch (const std::exception&) {
    held_reply_ = problem_reply(std::current_exception());
  }
  body_ = BodyReader{exchange_->request, static_cast<std::size_t>(limits_.body_bytes)};
  return true;
}

void HttpClient::run() {
  std::optional<Reply> reply;
  try {
    if (!held_reply_) {
      reply = gateway_.respond(*exchange_);
    } else {
      reply = held_reply_->waiting->poll();
      if (reply) std::ranges::move(held_reply_->headers, std::back_inserter(reply->headers));
    }
  } catch (const std::exception&) {
    reply = problem_reply(std::current_exception());
  }
  if (reply && !reply->waiting) {
    answer(std::move(*reply));
    use_input();
    return;
  }
  if (reply) {
    held_reply_ = std::move(reply);
    exchange_->waited = true;
    release(exchange_->request.body);
  }
  enter(Phase::kWaiting);
  if (winding_up_) held_reply_->waiting->cut_short();
}

void HttpClient::answer(Reply reply) {
  if (!exchange_) exchange_ = std::make_unique<Exchange>();
  gateway_.complete(*exchange_, reply, peer_);
  keep_alive_ = keep_alive_ && !winding_up_;
  std::string head = answer_head(reply, keep_alive_);
  if (exchange_->request.method == "HEAD") release(reply.body);
  exchange_.reset();
  held_reply_.reset();
  note_sent(socket_.send(std::move(head), std::move(reply.body)));
}

void HttpClient::note_sent(bool still_there) {
  if (!still_there) {
    enter(Phase::kGone);
  } else if (socket_.has_unsent()) {
    enter(Phase::kSending);
  } else if (std::exchange(keep_alive_, false) && !winding_up_) {
    enter(Phase::kIdle);
  } else {
    shutdown(descriptor(), SHUT_WR);
    enter(Phase::kLingering);
  }
}

void HttpClient::refuse(int status, std::string_view detail) {
  keep_alive_ = false;
  answer(problem_reply(status, detail));
  socket_.use(socket_.input().size());
}

void HttpClient::drop(int status, std::string_view detail) {
  if (phase_ == Phase::kReceiving) refuse(status, detail);
  enter(Phase::kGone);
}

void HttpClient::wind_up() {
  if (!std::exchange(winding_up_, true) && waiting() != nullptr) held_reply_->waiting->cut_short();
  if (phase_ == Phase::kIdle && !socket_.has_unreceived()) enter(Phase::kGone);
}

bool HttpClient::is_overdue(Steady::time_point now) const {
  const auto spent = now - phase_began_;
  switch (phase_) {
    case Phase::kIdle: return spent > std::chrono::seconds{limits_.idle_seconds};
    case Phase::kReceiving:
    case Phase::kSending: return spent > std::chrono::seconds{limits_.transfer_seconds};
    case Phase::kLingering: return spent > kLingerTime;
    default: return false;
  }
}

std::size_t HttpClient::held_bytes() const {
  if (!exchange_) return socket_.held_bytes();
  // A head of short lines or short segments takes several times its size once it is split.
  const HttpRequest& request = exchange_->request;
  return socket_.held_bytes() + exchange_->head_size + request.target.size() + request.body.capacity() +
         request.headers.capacity() * sizeof(request.headers.front()) +
         exchange_->match.segments.capacity() * sizeof(std::string);
}

}  // namespace riposte
