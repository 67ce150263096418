#include "resolver/log/result_writer.hpp"
#include "resolver/log/text_log.hpp"
#include "service/battles/battle_state.hpp"
#include "service/battles/death_recap.hpp"
#include "service/battles/log_queries.hpp"
#include "service/http/paging.hpp"
#include "service/http/routes.hpp"
#include "service/played/viewing.hpp"

namespace riposte {
namespace {

Log log_of(const Call& call) { return battle_log(call.app, call.path.at("id"), call.query.side("view")); }

Reply get_events(const Call& call) {
  const Page page{call};
  const Log log = log_of(call);
  const EventFilter filter{.types = call.query.all("type"),
                           .units = call.query.all("unit"),
                           .skills = call.query.all("skill"),
                           .buffs = call.query.all("buff"),
                           .round = call.query.integer("round")};
  return {page.document(
      find_events(log, filter, page.after_integer(-1), page.fetch()),
      [&](JsonWriter& out, Seq seq) { write_event(out, log, seq); }, [](Seq seq) { return std::to_string(seq); })};
}

Reply get_why(const Call& call) {
  const Log log = log_of(call);
  const std::vector<Seq> chain = causes_of(log, require_seq(log, call.path.at("seq")));
  JsonWriter out;
  write_listed_events(out.begin_object().key("items"), log, chain);
  write_sentences(out.key("text"), log, chain);
  return {out.end_object().take()};
}

Reply get_text(const Call& call) {
  Viewed log = view_text(call.app, call.path.at("id"), call.query.side("view"));
  return {.body = std::move(log.document),
          .headers = {{"X-Content-Type-Options", "nosniff"}},
          .content_type = "text/plain; charset=utf-8",
          .more = std::move(log.more)};
}

Reply get_state(const Call& call) { return {battle_state(call.app, call.path.at("id"), call.query.text("seq"))}; }

Reply get_recap(const Call& call) {
  const Log log = log_of(call);
  return {death_recap(log, require_unit(log, call.path.at("unit")), call.query.integer("seq"))};
}

}  // namespace

void add_log_routes(Router& router) {
  router.add("GET /v1/battles/{id}/events", get_events);
  router.add("GET /v1/battles/{id}/events/{seq}/why", get_why);
  router.add("GET /v1/battles/{id}/text", get_text);
  router.add("GET /v1/battles/{id}/state", get_state);
  router.add("GET /v1/battles/{id}/units/{unit}/recap", get_recap);
}

}  // namespace riposte
