#include "service/http/transport/client.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "service/app/once.hpp"
#include "service/base/logging.hpp"
#include "service/base/metrics.hpp"
#include "service/base/pace.hpp"
#include "service/http/problems.hpp"
#include "service/http/transport/answer.hpp"
#include "service/http/transport/request_head.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

constexpr std::chrono::seconds kLingerTime{2};
/// A client that reads this many bytes a second is never cut off.
constexpr std::int64_t kLeastReadRate = 32'000;
/// How far ahead of that rate a fast start can put it.
constexpr std::chrono::seconds kMostReadAhead{5};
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

void HttpClient::run(const std::function<bool()>& may_be_long) {
  if (more_) return send_more();
  std::optional<Reply> reply;
  try {
    if (!held_reply_) {
      const TaskPace pace{{may_be_long, [this] { return !socket_.has_hung_up(); }}};
      if (exchange_->is_long) TaskPace::expect_long();
      reply = gateway_.respond(*exchange_);
    } else if (late_write() != nullptr) {
      Reply written = *std::exchange(held_reply_, std::nullopt);
      std::exchange(written.write, nullptr)->finish();
      reply = std::move(written);
    } else {
      reply = held_reply_->waiting->poll();
      if (reply) std::ranges::move(held_reply_->headers, std::back_inserter(reply->headers));
    }
  } catch (const Interrupted& interrupted) {
    exchange_->is_long = true;
    if (!interrupted.is_unwanted) return;
    ++metrics().requests_abandoned;
    return refuse(499, "the caller hung up, so the request was not finished");
  } catch (const Once::AlreadyDone&) {
    // A twin's write came first. The next run finds the key spent, and gives that one's answer.
    return;
  } catch (const std::exception&) {
    reply = problem_reply(std::current_exception());
  }
  if (reply && reply->write) {
    held_reply_ = std::move(reply);
    return;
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
  // To HTTP/1.0, the end of the connection is the end of a body of unknown length.
  is_chunked_ = reply.more && exchange_->request.version != "HTTP/1.0";
  keep_alive_ = keep_alive_ && !winding_up_ && (!reply.more || is_chunked_);
  std::string head = answer_head(reply, keep_alive_, is_chunked_);
  if (exchange_->request.method == "HEAD") reply = {};
  if (is_chunked_) reply.body = as_chunk(std::move(reply.body));
  more_ = std::move(reply.more);
  more_ ? release(exchange_->request.body) : exchange_.reset();
  held_reply_.reset();
  note_sent(socket_.send(std::move(head), std::move(reply.body)));
}

void HttpClient::send_more() {
  std::optional<std::string> part;
  try {
    part = more_.next();
  } catch (const std::exception& error) {
    // A body with no last chunk tells the client that it is not whole.
    log_error(fmt::format("the answer to request {} broke off: {}", exchange_->id, error.what()));
    return enter(Phase::kGone);
  }
  if (!part) {
    more_ = {};
    exchange_.reset();
    part = is_chunked_ ? kLastChunk : "";
  } else if (is_chunked_) {
    part = as_chunk(std::move(*part));
  }
  note_sent(socket_.send("", std::move(*part)));
  use_input();
}

void HttpClient::note_sent(bool still_there) {
  const std::int64_t sent = socket_.bytes_sent() - std::exchange(bytes_credited_, socket_.bytes_sent());
  if (!still_there) {
    enter(Phase::kGone);
  } else if (socket_.has_unsent()) {
    const Steady::time_point now = Steady::now();
    const Steady::time_point from = phase_ == Phase::kSending ? read_ahead_until_ : std::max(now, read_ahead_until_);
    read_ahead_until_ =
        std::min(from + std::chrono::microseconds{sent * 1'000'000 / kLeastReadRate}, now + kMostReadAhead);
    enter(Phase::kSending);
  } else if (more_) {
    enter(Phase::kReady);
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
    case Phase::kReceiving: return spent > std::chrono::seconds{limits_.transfer_seconds};
    case Phase::kSending: return now - read_ahead_until_ > std::chrono::seconds{limits_.transfer_seconds};
    case Phase::kLingering: return spent > kLingerTime;
    default: return false;
  }
}

std::size_t HttpClient::held_bytes() const {
  if (!exchange_) return socket_.held_bytes();
  // A head of short lines or short segments takes several times its size once it is split.
  const HttpRequest& request = exchange_->request;
  return socket_.held_bytes() + more_.held_bytes + exchange_->head_size + request.target.size() +
         request.body.capacity() + request.headers.capacity() * sizeof(request.headers.front()) +
         exchange_->match.segments.capacity() * sizeof(std::string);
}

}  // namespace riposte
