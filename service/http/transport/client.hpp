#pragma once

#include <chrono>
#include <optional>

#include "service/http/gateway.hpp"
#include "service/http/transport/body_reader.hpp"
#include "service/http/transport/client_socket.hpp"
#include "service/http/transport/limits.hpp"

namespace riposte {

/// One connection's way through its requests. Only `run` waits for anything. One thread at a time may use it.
class HttpClient {
 public:
  using Steady = std::chrono::steady_clock;

  enum class Phase : std::uint8_t {
    kIdle,
    /// Part of a request has come.
    kReceiving,
    /// It needs `run`.
    kReady,
    /// Its route has put it aside.
    kWaiting,
    kSending,
    /// It has its last answer. Closing on unread bytes would reset it before it reads that.
    kLingering,
    kGone,
  };

  HttpClient(int descriptor, std::string peer, Gateway& gateway, const HttpLimits& limits);

  /// Moves what bytes it can.
  void advance();
  /// Runs the request's route, looks again at what it waits for, or sends the next part of a long answer. If the work
  /// proves long and `may_be_long` says no, it stays ready to start again, as long work.
  void run(const std::function<bool()>& may_be_long);
  /// Not null from a `run` that left a write to start, until the next, which must follow that write's end.
  LateWrite* late_write() const { return held_reply_ ? held_reply_->write.get() : nullptr; }
  /// Answers the request with an error instead, and takes no other.
  void refuse(int status, std::string_view detail);
  /// Says why, if a request is under way and the socket takes it at once, and is gone.
  void drop(int status, std::string_view detail);
  /// Takes no request after the one under way, and ends its wait.
  void wind_up();

  Phase phase() const { return phase_; }
  Steady::time_point phase_began() const { return phase_began_; }
  /// Whether it has had its write done, or a part of its answer.
  bool is_under_way() const { return waiting() != nullptr || more_; }
  /// Whether it takes its answer at the least rate or faster.
  bool keeps_up(Steady::time_point now) const { return phase_ == Phase::kSending && now <= read_ahead_until_; }
  bool is_overdue(Steady::time_point now) const;
  int descriptor() const { return socket_.descriptor(); }
  /// Not null from when a route puts the request aside until its answer.
  const Waiting* waiting() const { return held_reply_ ? held_reply_->waiting.get() : nullptr; }
  /// Only while it has a request.
  const Exchange& exchange() const { return *exchange_; }
  std::size_t held_bytes() const;

 private:
  void enter(Phase phase);
  /// Gives nothing when it needs more bytes, or the route to run.
  std::optional<Reply> read_request();
  bool read_head();
  void use_input();
  void answer(Reply reply);
  void send_more();
  void note_sent(bool still_there);

  ClientSocket socket_;
  std::string peer_;
  Gateway& gateway_;
  const HttpLimits& limits_;
  Phase phase_ = Phase::kIdle;
  Steady::time_point phase_began_ = Steady::now();
  std::unique_ptr<Exchange> exchange_;
  BodyReader body_;
  /// A refusal while its body is read, or a reply that waits for news or for its write.
  std::optional<Reply> held_reply_;
  /// The rest of the answer that is on its way.
  TextStream more_;
  bool is_chunked_ = false;
  /// When a reader at the least rate would have taken all that this one has, and how much that is.
  Steady::time_point read_ahead_until_;
  std::int64_t bytes_credited_ = 0;
  /// Whether the next byte is known to start a request, and the client may send one.
  bool keep_alive_ = false;
  bool winding_up_ = false;
};

}  // namespace riposte
