#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "service/base/metrics.hpp"
#include "service/base/version.hpp"
#include "service/jobs/jobs.hpp"
#include "service/server/health_store.hpp"
#include "service/server/monitoring.hpp"
#include "service/webhooks/webhook_store.hpp"

namespace riposte {
namespace {

const Time kStartedAt = system_time();

double in_seconds(std::chrono::duration<double> duration) { return duration.count(); }

/// Labels are the service's own words, so none needs escaping.
class Exposition {
 public:
  Exposition& family(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    fmt::format_to(std::back_inserter(text_), "# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
    return *this;
  }

  void sample(std::string_view labels, double value, std::string_view suffix = "") {
    const std::string braced = labels.empty() ? "" : fmt::format("{{{}}}", labels);
    fmt::format_to(std::back_inserter(text_), "{}{}{} {}\n", name_, suffix, braced, value);
  }

  void histogram(const std::string& labels, const Durations& durations) {
    double count = 0;
    for (std::size_t i = 0; i <= Durations::kBounds.size(); ++i) {
      count += static_cast<double>(durations.in_bucket(i));
      const std::string bound = i < Durations::kBounds.size() ? fmt::to_string(Durations::kBounds.at(i)) : "+Inf";
      sample(fmt::format(R"({}{}le="{}")", labels, labels.empty() ? "" : ",", bound), count, "_bucket");
    }
    sample(labels, durations.total_seconds(), "_sum");
    sample(labels, count, "_count");
  }

  void counter(std::string_view name, std::int64_t value, std::string_view help) {
    family(name, "counter", help).sample("", static_cast<double>(value));
  }

  void gauge(std::string_view name, std::int64_t value, std::string_view help) {
    family(name, "gauge", help).sample("", static_cast<double>(value));
  }

  std::string take() { return std::move(text_); }

 private:
  std::string_view name_;
  std::string text_;
};

void write_http(Exposition& out, Metrics& all) {
  out.gauge("riposte_http_connections", all.connections, "Open connections.");
  out.counter("riposte_http_connections_shed_total", all.connections_shed, "Connections closed to make room.");
  out.gauge("riposte_http_buffered_bytes", all.buffered_bytes, "Held for requests and answers on their way.");
  out.gauge("riposte_http_requests_running", all.requests_running, "Requests that have a place to run.");
  out.gauge("riposte_http_requests_queued", all.requests_queued, "Requests that wait for a place.");

  out.counter("riposte_http_requests_abandoned_total", all.requests_abandoned,
              "Long requests whose caller had hung up.");
  const std::lock_guard lock{all.routes_mutex};
  out.family("riposte_http_requests_total", "counter", "Requests answered.");
  for (const auto& [route, seen] : all.routes) {
    for (const auto& [status, count] : seen.by_status) {
      out.sample(fmt::format(R"(route="{}",status="{}")", route, status), static_cast<double>(count));
    }
  }
  out.family("riposte_http_request_duration_seconds", "histogram",
             "From a request's last byte until its answer is ready, unless it asked to wait.");
  for (const auto& [route, seen] : all.routes) out.histogram(fmt::format(R"(route="{}")", route), seen.durations);
}

void write_work(Exposition& out, const Metrics& all) {
  out.family("riposte_commit_duration_seconds", "histogram", "A group commit, with its sync.");
  out.histogram("", all.commits);
  out.counter("riposte_writes_total", all.writes, "Writes that went into those commits.");
  out.counter("riposte_commit_failures_total", all.commit_failures, "Commits that found the database unavailable.");
  out.gauge("riposte_store_writable", all.takes_writes() ? 1 : 0, "0 if the last commit did, or one hangs.");
  out.counter("riposte_battles_total", all.battles, "Battles played to their end, simulations and replays aside.");
  out.counter("riposte_cut_chains_total", all.cut_chains, "Chains of reactions cut short in those battles.");
  out.counter("riposte_job_failures_total", all.job_failures, "Failed attempts at a job.");
  out.counter("riposte_webhook_deliveries_total", all.webhook_deliveries, "Webhook events that a receiver took.");
  out.counter("riposte_webhook_failures_total", all.webhook_failures, "Failed attempts to deliver one.");
  out.counter("riposte_log_lines_dropped_total", all.log_lines_dropped, "Lines that the log's reader had no time for.");
}

/// Throws, with nothing written, if the database cannot be read.
void write_queues(Exposition& out, App& app) {
  const Time now = app.now();
  std::map<std::string, JobBacklog> backlogs;
  const Outbox outbox = app.db.read([&](Connection& db) {
    for (const JobKind* kind : job_kinds()) {
      backlogs[fmt::format(R"(kind="{}")", kind->name)] = store::job_backlog(db, kind->name, now);
    }
    return store::outbox_size(db);
  });
  out.family("riposte_queue_depth", "gauge", "Jobs that are due and not done.");
  for (const auto& [labels, backlog] : backlogs) out.sample(labels, static_cast<double>(backlog.size));
  out.family("riposte_queue_age_seconds", "gauge", "How long the oldest of them has been due.");
  for (const auto& [labels, backlog] : backlogs) out.sample(labels, in_seconds(now - std::min(backlog.oldest, now)));
  out.gauge("riposte_webhooks_pending", outbox.pending, "Webhook events still to be delivered.");
  out.gauge("riposte_webhooks_failed", outbox.failed, "Webhook events given up on, and not yet retried.");
  out.gauge("riposte_webhooks_disabled", outbox.disabled_webhooks, "Webhooks that are sent nothing.");
}

void write_process(Exposition& out) {
  out.family("riposte_build_info", "gauge", "The release.").sample(fmt::format(R"(version="{}")", version()), 1);
  out.family("process_start_time_seconds", "gauge", "When the process started, since 1970.");
  out.sample("", in_seconds(kStartedAt.time_since_epoch()));
  out.family("process_cpu_seconds_total", "counter", "Processor time used.");
  out.sample("", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  std::int64_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> pages;
  out.gauge("process_resident_memory_bytes", pages * sysconf(_SC_PAGESIZE), "Resident memory.");
  std::error_code unlisted;
  out.gauge("process_open_fds", std::distance(std::filesystem::directory_iterator{"/proc/self/fd", unlisted}, {}),
            "Open file descriptors.");
}

}  // namespace

std::string metrics_text(App& app) {
  Exposition out;
  write_http(out, metrics());
  write_work(out, metrics());
  bool readable = true;
  try {
    write_queues(out, app);
  } catch (const std::runtime_error&) {
    readable = false;
  }
  out.gauge("riposte_store_readable", readable ? 1 : 0, "0 if this scrape could not read the database.");
  write_process(out);
  return out.take();
}

}  // namespace riposte
