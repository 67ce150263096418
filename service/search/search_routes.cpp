#include <atomic>

#include "service/base/priority.hpp"
#include "service/base/problem.hpp"
#include "service/http/paging.hpp"
#include "service/http/routes.hpp"
#include "service/search/filter_query.hpp"
#include "service/search/search.hpp"
#include "service/search/statistics.hpp"

namespace riposte {
namespace {

/// A request for statistics holds one of the server's threads, and most of those must stay free for battles.
class StatisticsPlace {
 public:
  StatisticsPlace() {
    if (++taken_ <= kPlaces) return;
    --taken_;
    throw Problem(Problem::kUnavailable, std::to_string(kPlaces) + " requests for statistics are under way already");
  }
  StatisticsPlace(const StatisticsPlace&) = delete;
  StatisticsPlace& operator=(const StatisticsPlace&) = delete;
  ~StatisticsPlace() { --taken_; }

 private:
  static constexpr int kPlaces = 6;
  static inline std::atomic<int> taken_ = 0;
};

Reply get_battles(const Call& call) { return {list_battles(call.app.db, filter_of(call.query), Page{call})}; }

StatisticsRequest statistics_request(const Query& query) {
  StatisticsRequest request{.filter = filter_of(query),
                            .max_battles = query.integer("max_battles").value(),
                            .limit = query.integer("limit").value()};
  if (const auto name = query.text("group_by")) {
    request.grouping = static_cast<Grouping>(std::ranges::find(kGroupingNames, *name) - kGroupingNames.begin());
  }
  if (const auto side = query.text("side")) request.side = side == "party" ? Side::kParty : Side::kEnemy;
  if (const auto key = query.text("tag_key")) {
    if (key->empty()) throw InvalidInput("", "query parameter 'tag_key' must not be empty");
    if (request.grouping != Grouping::kTag) throw InvalidInput("", "query parameter 'tag_key' needs group_by=tag");
    request.tag_key = *key;
  }
  return request;
}

Reply get_statistics(const Call& call) {
  const StatisticsRequest request = statistics_request(call.query);
  const StatisticsPlace place;
  Reply reply;
  at_low_priority([&] { reply.body = statistics_document(call.app.db, request); });
  return reply;
}

}  // namespace

void add_search_routes(Router& router) {
  router.add("GET /v1/battles", get_battles);
  router.add("GET /v1/stats", get_statistics);
}

}  // namespace riposte
