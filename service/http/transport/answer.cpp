#include "service/http/transport/answer.hpp"

#include <array>
#include <ctime>

#include "service/http/transport/httplib_server.hpp"

namespace riposte {
namespace {

class AnswerWriter {
 public:
  AnswerWriter() {
    // This hook comes last, so nothing is compressed, and it also replaces httplib's own answer to a bad request.
    server_.set_post_routing_handler([this](const httplib::Request&, httplib::Response& response) { fill(response); });
  }

  std::string write(const HttpRequest& request, Reply& reply, bool keep_alive) {
    reply_ = &reply;
    keep_alive_ = keep_alive;
    // httplib answers only what it has just parsed, and the reply may come much later. Its first line is enough.
    return server_.process(request.method + ' ' + std::string(request.path()) + ' ' + request.version + "\r\n\r\n");
  }

 private:
  void fill(httplib::Response& response) {
    response.status = reply_->status;
    response.headers.clear();
    response.set_header("Date", date());
    if (!keep_alive_) response.set_header("Connection", "close");
    for (const auto& [name, value] : reply_->headers) response.set_header(name, value);
    if (response.status == 204 || response.status == 304) return;
    if (!reply_->body.empty()) response.set_header("Content-Type", std::string(reply_->content_type));
    response.set_header("Content-Length", std::to_string(reply_->body.size()));
    response.body = std::move(reply_->body);
  }

  /// It is worked out once a second, since gmtime_r takes a lock that all threads share.
  const char* date() {
    if (const std::time_t now = std::time(nullptr); now != dated_) {
      std::tm parts{};
      std::strftime(date_.data(), date_.size(), "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &parts));
      dated_ = now;
    }
    return date_.data();
  }

  HttplibServer server_;
  Reply* reply_ = nullptr;
  bool keep_alive_ = false;
  std::time_t dated_ = -1;
  std::array<char, 32> date_{};
};

}  // namespace

std::string write_answer(const HttpRequest& request, Reply reply, bool keep_alive) {
  thread_local AnswerWriter writer;
  return writer.write(request, reply, keep_alive);
}

}  // namespace riposte
