#include "service/http/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "resolver/core/text.hpp"
#include "service/app/problem.hpp"
#include "service/http/connections.hpp"
#include "service/http/problems.hpp"
#include "service/http/request_head.hpp"
#include "service/http/waiting.hpp"

namespace riposte {
namespace {

/// For a body to arrive, and again for an answer to leave.
constexpr std::chrono::seconds kTransferTime{30};
constexpr std::string_view kBodilessHead = "POST / HTTP/1.1\r\nContent-Length: 0\r\n\r\n";

ClientSocket::Deadline transfer_deadline() { return std::chrono::steady_clock::now() + kTransferTime; }

/// One request's bytes as httplib sees them: the given head, then at most `budget` bytes from the client.
class RequestStream final : public httplib::Stream {
 public:
  RequestStream(ClientSocket& socket, std::string_view head, std::size_t budget)
      : socket_(socket), head_(head), budget_(budget) {}

  ssize_t read(char* into, std::size_t size) override {
    if (!head_.empty()) {
      size = head_.copy(into, size);
      head_.remove_prefix(size);
      return static_cast<ssize_t>(size);
    }
    if (budget_ == 0 || !flush()) return -1;
    size = socket_.read({into, std::min(size, budget_)}, read_deadline_);
    budget_ -= size;
    return size == 0 ? -1 : static_cast<ssize_t>(size);
  }

  /// Holds small writes back, so that an answer's headers and body leave together.
  ssize_t write(const char* bytes, std::size_t size) override {
    constexpr std::size_t kMostHeld = 4'096;
    if (held_.size() + size <= kMostHeld) {
      held_.append(bytes, size);
    } else if (!flush({bytes, size})) {
      return -1;
    }
    return static_cast<ssize_t>(size);
  }

  bool flush(std::string_view more = {}) { return socket_.write(std::exchange(held_, {}), more, transfer_deadline()); }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  /// httplib only uses this to refuse descriptors past FD_SETSIZE.
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  ClientSocket& socket_;
  std::string_view head_;
  std::size_t budget_;
  ClientSocket::Deadline read_deadline_ = transfer_deadline();
  std::string held_;
};

/// One thread's use of httplib, to read bodies and write answers. Its own accept loop gives each connection a thread
/// for life, so Connections stands in for that.
class Exchange final : public Protocol, private httplib::Server {
 public:
  Exchange(Responder respond, std::size_t body_limit) : respond_(std::move(respond)), body_limit_(body_limit) {
    Post("/", [this](const httplib::Request&, httplib::Response& response, const httplib::ContentReader& reader) {
      Reply reply = decided_ ? *std::exchange(decided_, std::nullopt) : answer(reader);
      if (reply.waiting) {
        served_.pending = std::move(reply);
        return;
      }
      response.status = reply.status;
      response.body = std::move(reply.body);
      if (!response.body.empty()) response.set_header("Content-Type", std::string(reply.content_type));
      response.set_header("X-Content-Type-Options", "nosniff");
      for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    });
    set_post_routing_handler([this](const httplib::Request&, httplib::Response& response) {
      response.headers.erase("Keep-Alive");
      if (!served_.keep_alive) response.set_header("Connection", "close");
      // Content-Length is set by now.
      if (served_.head_only) response.body.clear();
    });
  }

  Served serve(ClientSocket& socket, const std::string& head) override {
    std::string framing{kBodilessHead};
    try {
      request_ = parse_head(head);
      served_.head_only = request_.method == "HEAD";
      framing = framing_head(request_, body_limit_);
    } catch (const Problem&) {
      decided_ = problem_reply(std::current_exception());
    }
    return exchange(socket, framing);
  }

  Served resume(ClientSocket& socket, Served request) override {
    try {
      decided_ = request.pending.waiting->poll();
      if (!decided_) return request;
      for (auto& header : request.pending.headers) decided_->headers.push_back(std::move(header));
    } catch (const std::exception&) {
      decided_ = problem_reply(std::current_exception());
    }
    served_ = {.keep_alive = request.keep_alive, .head_only = request.head_only};
    return exchange(socket, kBodilessHead);
  }

 private:
  Served exchange(ClientSocket& socket, std::string_view framing) {
    // The budget leaves room for the framing of a chunked body.
    RequestStream stream{socket, framing, 2 * body_limit_ + ClientSocket::kHeadLimit};
    bool closed = false;
    const bool processed = process_request(stream, false, closed, {});
    // For a request that waits, httplib has written an empty answer, which the stream still holds and now drops.
    if (!served_.pending.waiting && !(processed && stream.flush())) served_.keep_alive = false;
    request_ = {};
    decided_.reset();
    return std::exchange(served_, {});
  }

  Reply answer(const httplib::ContentReader& reader) {
    try {
      read_body(reader);
      // Only once the whole body is read is the next byte known to start a request.
      served_.keep_alive = wants_keep_alive(request_);
      return respond_(request_);
    } catch (const std::exception&) {
      return problem_reply(std::current_exception());
    }
  }

  void read_body(const httplib::ContentReader& reader) {
    std::string& body = request_.body;
    const bool whole =
        reader([&](const char* bytes, std::size_t size) { return body.append(bytes, size).size() <= body_limit_; });
    if (body.size() > body_limit_) throw Problem(Problem::kTooLarge, body_too_large(body_limit_));
    if (!whole) throw Problem(Problem::kBadRequest, "the body was cut short, badly chunked or too slow to arrive");
  }

  Responder respond_;
  std::size_t body_limit_;
  HttpRequest request_;
  /// An answer that needs no body read: a refusal, or the end of a wait.
  std::optional<Reply> decided_;
  Served served_;
};

/// httplib, to find the address and bind it.
class Listener final : private httplib::Server {
 public:
  Listener(const std::string& host, int port) {
    // The default, SO_REUSEPORT, would let a second server share the port.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    errno = 0;
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
    if (port_ >= 0) return;
    const bool refused = errno == EADDRINUSE || errno == EADDRNOTAVAIL || errno == EACCES;
    const std::string cause = refused ? std::generic_category().message(errno) : "the host has no usable address";
    throw std::runtime_error(fmt::format("cannot listen on port {} of {}: {}", port, quote(host), cause));
  }

  int port() const { return port_; }
  int release() { return svr_sock_.exchange(INVALID_SOCKET); }

 private:
  int port_;
};

}  // namespace

HttpServer::HttpServer(const ServerOptions& options, const Responder& respond) {
  Listener listener{options.host, options.port};
  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  url_ = fmt::format("http://{}:{}", is_ipv6 ? "[" + options.host + "]" : options.host, listener.port());
  connections_ = std::make_unique<Connections>(listener.release(), options.threads,
                                               [&] { return std::make_unique<Exchange>(respond, options.body_limit); });
}

HttpServer::~HttpServer() = default;

}  // namespace riposte
