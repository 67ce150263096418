#include "service/webhooks/webhook_client.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <map>

#include "service/base/encoding.hpp"

namespace riposte {
namespace {

template <typename T, auto release>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(release), release>>;

struct Transfer {
  std::int64_t ticket = 0;
  std::string body;
  Owned<curl_slist, curl_slist_free_all> headers;
  Owned<CURL, curl_easy_cleanup> handle;
};

std::string part_of(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, CURLU_DEFAULT_PORT);
  const Owned<char, curl_free> owned{text};
  return text == nullptr ? "" : text;
}

std::size_t discard(char* /*bytes*/, std::size_t /*one*/, std::size_t count, void* /*unused*/) { return count; }

}  // namespace

std::optional<WebAddress> destination_of(const std::string& url) {
  const Owned<CURLU, curl_url_cleanup> parsed{curl_url()};
  if (!is_plain_text(url) || curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
    return std::nullopt;
  const std::string scheme = part_of(parsed.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return std::nullopt;
  if (!part_of(parsed.get(), CURLUPART_USER).empty() || !part_of(parsed.get(), CURLUPART_PASSWORD).empty()) {
    return std::nullopt;
  }
  WebAddress found{.host = part_of(parsed.get(), CURLUPART_HOST), .port = part_of(parsed.get(), CURLUPART_PORT)};
  std::ranges::transform(found.host, found.host.begin(), to_lower);
  return found;
}

struct WebhookClient::State {
  ~State() {
    for (const auto& [handle, transfer] : transfers) curl_multi_remove_handle(multi.get(), handle);
  }

  std::vector<Outcome> advance() {
    int count = 0;
    curl_multi_perform(multi.get(), &count);
    std::vector<Outcome> outcomes;
    while (const CURLMsg* message = curl_multi_info_read(multi.get(), &count)) {
      CURL* const handle = message->easy_handle;
      Outcome& outcome = outcomes.emplace_back(Outcome{.ticket = transfers.at(handle).ticket});
      curl_off_t retry_after = 0;
      curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &outcome.status);
      curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &retry_after);
      outcome.retry_after = std::chrono::seconds{retry_after};
      if (outcome.status == 0) outcome.error = curl_easy_strerror(message->data.result);
      curl_multi_remove_handle(multi.get(), handle);
      transfers.erase(handle);
    }
    return outcomes;
  }

  Owned<CURLM, curl_multi_cleanup> multi{curl_multi_init()};
  std::map<CURL*, Transfer> transfers;
};

WebhookClient::WebhookClient(std::chrono::seconds timeout, std::string ca_file)
    : timeout_(timeout), ca_file_(std::move(ca_file)) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  state_ = std::make_unique<State>();
}

WebhookClient::~WebhookClient() = default;

void WebhookClient::post(std::int64_t ticket, const std::string& url, const std::vector<std::string>& headers,
                         std::string body) {
  CURL* const handle = curl_easy_init();
  if (handle == nullptr) throw std::bad_alloc();
  Transfer& transfer = state_->transfers[handle];
  transfer.handle.reset(handle);
  transfer.ticket = ticket;
  transfer.body = std::move(body);
  for (const std::string& line : headers)
    transfer.headers.reset(curl_slist_append(transfer.headers.release(), line.c_str()));

  curl_easy_setopt(handle, CURLOPT_URL, url.c_str());
  // Otherwise the environment could name a host that the operator has not allowed.
  curl_easy_setopt(handle, CURLOPT_PROXY, "");
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  // Otherwise a timeout waits for its name's look-up to return, on the thread that all webhooks share.
  curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
  if (!ca_file_.empty()) curl_easy_setopt(handle, CURLOPT_CAINFO, ca_file_.c_str());
  curl_easy_setopt(handle, CURLOPT_TIMEOUT, static_cast<long>(timeout_.count()));
  curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer.headers.get());
  curl_easy_setopt(handle, CURLOPT_POSTFIELDS, transfer.body.c_str());
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, discard);
  curl_multi_add_handle(state_->multi.get(), handle);
}

std::vector<WebhookClient::Outcome> WebhookClient::collect(std::chrono::milliseconds patience) {
  if (auto outcomes = state_->advance(); !outcomes.empty()) return outcomes;
  curl_multi_poll(state_->multi.get(), nullptr, 0, static_cast<int>(patience.count()), nullptr);
  return state_->advance();
}

}  // namespace riposte
