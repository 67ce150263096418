#pragma once

#include <httplib.h>

#include <string>
#include <string_view>

// All that differs between the versions of cpp-httplib. CMake defines RIPOSTE_HTTPLIB_MINOR: 11 for 0.11.4.
namespace riposte {

inline constexpr bool kHttplibDecodesHeaders = RIPOSTE_HTTPLIB_MINOR < 44;

/// Gives httplib bytes that have already arrived, and drops what it writes.
class MemoryStream final : public httplib::Stream {
 public:
  explicit MemoryStream(std::string_view input) : input_(input) {}

  ssize_t read(char* into, std::size_t size) override {
    size = input_.copy(into, size);
    input_.remove_prefix(size);
    return static_cast<ssize_t>(size);
  }

  ssize_t write(const char* /*bytes*/, std::size_t size) override { return static_cast<ssize_t>(size); }

  bool is_readable() const override { return true; }
#if RIPOSTE_HTTPLIB_MINOR < 20
  bool is_writable() const override { return true; }
#else
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
#endif
#if RIPOSTE_HTTPLIB_MINOR >= 19
  time_t duration() const override { return 0; }
#endif
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  /// httplib would refuse a descriptor past FD_SETSIZE.
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  std::string_view input_;
};

/// httplib's server without its loop and its routes.
class HttplibServer : public httplib::Server {
 public:
  HttplibServer() {
    set_pre_routing_handler([](const httplib::Request&, httplib::Response&) { return HandlerResponse::Handled; });
  }

  /// Parses one request, and calls `parsed` if it is well-formed. `process_request` is not documented, which is why
  /// CMake states a range of versions.
  void process(std::string_view request, const std::function<void(httplib::Request&)>& parsed) {
    MemoryStream stream{request};
    bool closed = false;
#if RIPOSTE_HTTPLIB_MINOR < 18
    process_request(stream, true, closed, parsed);
#else
    process_request(stream, "", 0, "", 0, true, closed, parsed);
#endif
  }
};

}  // namespace riposte
