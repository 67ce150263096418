#include "service/http/transport/answer_head.hpp"

#include <httplib.h>

namespace riposte {
namespace {

/// Shows httplib a request that asks for nothing, and keeps what it writes.
class HeadStream final : public httplib::Stream {
 public:
  ssize_t read(char* into, std::size_t size) override {
    size = request_.copy(into, size);
    request_.remove_prefix(size);
    return static_cast<ssize_t>(size);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    written.append(bytes, size);
    return static_cast<ssize_t>(size);
  }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  /// httplib only uses this to refuse descriptors past FD_SETSIZE.
  socket_t socket() const override { return INVALID_SOCKET; }

  std::string written;

 private:
  std::string_view request_ = "GET / HTTP/1.1\r\n\r\n";
};

/// httplib never has the body, which may have to outlive the call, for a client that reads slowly.
class HeadWriter final : private httplib::Server {
 public:
  HeadWriter() {
    set_pre_routing_handler([this](const httplib::Request&, httplib::Response& response) {
      response.status = reply_->status;
      for (const auto& [name, value] : reply_->headers) response.set_header(name, value);
      if (!reply_->body.empty()) {
        response.set_header("Content-Type", std::string(reply_->content_type));
        response.set_header("Content-Length", std::to_string(reply_->body.size()));
      }
      return HandlerResponse::Handled;
    });
    set_post_routing_handler(
        [](const httplib::Request&, httplib::Response& response) { response.headers.erase("Keep-Alive"); });
  }

  std::string write(const Reply& reply, bool keep_alive) {
    reply_ = &reply;
    HeadStream stream;
    bool closed = false;
    process_request(stream, !keep_alive, closed, {});
    return std::move(stream.written);
  }

 private:
  const Reply* reply_ = nullptr;
};

}  // namespace

std::string answer_head(const Reply& reply, bool keep_alive) {
  thread_local HeadWriter writer;
  return writer.write(reply, keep_alive);
}

}  // namespace riposte
