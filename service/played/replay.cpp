#include "service/played/replay.hpp"

#include <fmt/format.h>

#include "resolver/api/resolve.hpp"
#include "resolver/api/verify.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/base/problem.hpp"
#include "service/rulesets/rulesets.hpp"

namespace riposte {
namespace {

std::string event_or_null(const Log& log, Seq seq) {
  if (seq >= log.events.size()) return "null";
  JsonWriter out;
  write_event(out, log, seq);
  return out.take();
}

std::string summary_object(const Result& result) {
  JsonWriter out;
  write_summary(out.begin_object(), result);
  return out.end_object().take();
}

/// It compares all that a caller can read, which is more than the digest covers.
std::optional<ReplayDifference> compare_with_stored(const StoredBattle& battle, Result replayed) {
  if (is_stored_as(replayed, battle.content.result) && replayed.outcome == battle.row.outcome) return std::nullopt;
  Result stored = decode_result(battle.content.result);
  clear_fields_after(*stored.stored_format, replayed.log);
  for (Seq seq = 0; seq < std::max(stored.log.events.size(), replayed.log.events.size()); ++seq) {
    std::string before = event_or_null(stored.log, seq);
    std::string after = event_or_null(replayed.log, seq);
    if (before == after) continue;
    return ReplayDifference{"event", fmt::format("event {} differs", seq), seq, std::move(before), std::move(after)};
  }
  if (stops_at_its_length(battle, stored) && stored.outcome == battle.row.outcome) return std::nullopt;
  // Search and statistics read the row's copy.
  if (stored.outcome == replayed.outcome) stored.outcome = battle.row.outcome;
  if (summary_object(stored) == summary_object(replayed)) return std::nullopt;
  return ReplayDifference{"result", "the events are the same, but the result differs", std::nullopt,
                          summary_object(stored), summary_object(replayed)};
}

void write_comparison(JsonWriter& out, const std::optional<ReplayDifference>& difference) {
  out.member("matches", !difference).key("first_difference");
  if (!difference) {
    out.null();
    return;
  }
  out.begin_object().member("kind", difference->kind).member("detail", difference->detail);
  if (difference->seq) out.member("seq", *difference->seq);
  out.key("stored").raw(difference->stored).key("replayed").raw(difference->replayed).end_object();
}

Request request_under(const StoredBattle& battle, const RulesetChoice& rules) {
  Faults faults;
  if (std::optional<Request> request = read_stored_request(battle, playable_request(battle), rules, faults))
    return std::move(*request);
  std::vector<Fault> listed = faults.list();
  for (Fault& fault : listed) {
    fault = {"/ruleset", fmt::format("the battle does not fit these rules, at {}: {}", fault.pointer, fault.detail)};
  }
  throw InvalidInput(std::move(listed));
}

void write_what_if(JsonWriter& out, const StoredBattle& battle, const RulesetChoice& rules, bool with_events) {
  const Request request = request_under(battle, rules);
  Reenactment again = play_again(request, battle.row);
  write_comparison(out, compare_with_stored(battle, again.result));
  out.key("commands").begin_array();
  for (const CommandFate& fate : again.fates) {
    write_command(out.begin_object().member("index", fate.index).key("command"), request.commands.value()[fate.index]);
    out.member("reason", fate.reason).member("detail", fate.detail).end_object();
  }
  out.end_array().key("battle");
  out.raw(battle_document(record_of(request, battle.row.seed, std::move(again.result)), with_events));
}

}  // namespace

std::optional<ReplayDifference> check_replay(App& app, const StoredBattle& battle) {
  try {
    return compare_with_stored(battle, resolve(request_to_replay(app, battle), battle.row.seed));
  } catch (const InvalidInput& error) {
    const Fault& fault = error.faults().front();
    return ReplayDifference{"input", fmt::format("it no longer plays, at {}: {}", fault.pointer, fault.detail)};
  }
}

std::string replay_battle(App& app, std::string_view id, const Json& document, bool with_events) {
  const StoredBattle battle = require_battle(app, id);
  Faults faults;
  InputObject fields{Input{document, faults}};
  const std::optional<Input> reference = fields.optional("ruleset");
  fields.finish();
  const RulesetChoice rules = reference ? choose_ruleset(app, *reference) : RulesetChoice{};
  faults.throw_if_any();
  if (!battle.row.is_finished()) {
    throw Problem(Problem::kConflict,
                  fmt::format("the battle is {}; only a finished one can be replayed", name_of(battle.row.status)));
  }
  JsonWriter out;
  out.begin_object();
  reference ? write_what_if(out, battle, rules, with_events) : write_comparison(out, check_replay(app, battle));
  return out.end_object().take();
}

}  // namespace riposte
