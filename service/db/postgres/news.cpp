#include "service/db/postgres/news.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "service/base/encoding.hpp"

namespace riposte::postgres {
namespace {

constexpr int kListenMilliseconds = 100;
constexpr std::chrono::seconds kDoubtPause{5};
/// NOTIFY takes under 8,000 bytes, and a topic is far less than 1,000.
constexpr std::size_t kFullPayload = 7'000;

}  // namespace

NewsChannel::NewsChannel(const Server& server) : server_(server), wake_up_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (wake_up_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

NewsChannel::~NewsChannel() { close(wake_up_); }

void NewsChannel::tell(std::string_view topic) {
  const std::lock_guard lock{mutex_};
  if (outbox_.empty()) eventfd_write(wake_up_, 1);
  // Encoded, so that no name in it holds the space that parts topics.
  outbox_.insert(percent_encode(topic));
}

Cluster::News NewsChannel::exchange() {
  // It stays null if anything throws, so the next call starts afresh.
  auto connection = std::move(connection_);
  if (!connection) {
    connection = std::make_unique<PipelinedConnection>(server_, Session::Role::kWatcher);
    connection->script("LISTEN riposte");
    next_doubt_ = {};
  }
  Cluster::News news;
  if (const auto now = std::chrono::steady_clock::now(); now >= next_doubt_) {
    news.may_lack_some = true;
    next_doubt_ = now + kDoubtPause;
  } else {
    std::array<pollfd, 2> watched{
        {{.fd = connection->session().socket(), .events = POLLIN}, {.fd = wake_up_, .events = POLLIN}}};
    poll(watched.data(), watched.size(), kListenMilliseconds);
  }
  connection->run_bare([this](Connection& db) { send_outbox(db); });
  for (const std::string& payload : connection->session().notifications()) {
    for (const std::string_view topic : split(payload, ' ')) news.topics.push_back(percent_decode(topic).value_or(""));
  }
  connection_ = std::move(connection);
  return news;
}

void NewsChannel::send_outbox(Connection& db) {
  std::set<std::string> topics;
  {
    const std::lock_guard lock{mutex_};
    eventfd_t wake_ups = 0;
    eventfd_read(wake_up_, &wake_ups);
    topics.swap(outbox_);
  }
  if (topics.empty()) return;
  skip_sync(db);
  for (auto topic = topics.begin(); topic != topics.end();) {
    std::string payload = *topic++;
    while (topic != topics.end() && payload.size() < kFullPayload) payload += ' ' + *topic++;
    db.send("SELECT pg_notify('riposte', $1)", {payload});
  }
}

}  // namespace riposte::postgres
