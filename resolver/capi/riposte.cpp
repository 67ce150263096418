#include "resolver/capi/riposte.h"

#include "resolver/analysis/forecast.hpp"
#include "resolver/api/searching.hpp"
#include "resolver/capi/boundary.hpp"
#include "resolver/capi/documents.hpp"
#include "resolver/log/result_writer.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are C's
struct riposte_rules {
  riposte::capi::SharedRules compiled;
};

struct riposte_battle {
  riposte::capi::Session session;
  /// A command threw halfway, so only the commands taken can still be trusted.
  bool broken = false;
};
// NOLINTEND(readability-identifier-naming)

namespace riposte::capi {
namespace {

Session& session_of(riposte_battle* battle) {
  if (required(battle, "battle")->broken)
    throw Failure{
        RIPOSTE_FAILED, "broken", {{"", "an earlier command failed halfway; save the battle and restore it"}}};
  return battle->session;
}

/// The caller gets the handle only once nothing more can fail.
template <class Handle>
riposte_status creating(Handle** handle, char** out, const auto& create) {
  return guarded(out, [&] {
    *required(handle, "the place for the new handle") = nullptr;
    JsonWriter text;
    auto created = std::make_unique<Handle>(create(text));
    hand_out(text.take(), out);
    *handle = created.release();
  });
}

riposte_status opening(const riposte_rules* rules, const char* json, riposte_battle** battle, char** out,
                       Session (&open)(const SharedRules&, const Json&)) {
  return creating(battle, out, [&](JsonWriter& text) {
    const SharedRules& compiled = required(rules, "rules")->compiled;
    riposte_battle opened{open(compiled, Json::parse(required(json, "the JSON text")))};
    write_progress(text, opened.session.game);
    return opened;
  });
}

riposte_rules loaded(SharedRules compiled, JsonWriter& text) {
  text.begin_object().member("hash", compiled->hash);
  write_faults(text.key("warnings"), ruleset_warnings(*compiled));
  text.end_object();
  return {std::move(compiled)};
}

SharedRules read_inline_ruleset(const Json& request) {
  const Json* ruleset = request.is_object() ? request.find("ruleset") : nullptr;
  if (ruleset == nullptr || !ruleset->is_object())
    throw InvalidInput("/ruleset", "the request must have a whole ruleset, as a battle's /input does");
  Faults faults;
  SharedRules compiled = read_ruleset(Input{*ruleset, faults, "/ruleset"});
  faults.throw_if_any();
  return compiled;
}

Side parse_side(const char* text) {
  const Json name = Json::string(required(text, "side"));
  Faults faults;
  const auto place = Input{name, faults}.choice("side", kSideNames);
  faults.throw_if_any();
  return static_cast<Side>(*place);
}

Command parse_command(const char* text) {
  const Json json = Json::parse(required(text, "command"));
  Faults faults;
  Command command = read_command(Input{json, faults});
  faults.throw_if_any();
  return command;
}

void fail_if(const std::optional<Refusal>& refusal) {
  if (refusal) throw Failure{refusal->stale ? RIPOSTE_STALE : RIPOSTE_ILLEGAL, refusal->reason, {refusal->fault}};
}

}  // namespace
}  // namespace riposte::capi

// g++ exports these only if they are defined where riposte.h declares them.
using namespace riposte;
using namespace riposte::capi;

int32_t riposte_engine_revision() { return kEngineRevision; }

riposte_status riposte_load_rules(const char* ruleset, riposte_rules** rules, char** out) {
  return creating(rules, out, [&](JsonWriter& text) {
    return loaded(read_ruleset(Json::parse(required(ruleset, "ruleset"))), text);
  });
}

riposte_status riposte_load_rules_of(const char* request, riposte_rules** rules, char** out) {
  return creating(rules, out, [&](JsonWriter& text) {
    return loaded(read_inline_ruleset(Json::parse(required(request, "request"))), text);
  });
}

riposte_status riposte_start(const riposte_rules* rules, const char* request, riposte_battle** battle, char** out) {
  return opening(rules, request, battle, out, start_session);
}

riposte_status riposte_restore(const riposte_rules* rules, const char* save, riposte_battle** battle, char** out) {
  return opening(rules, save, battle, out, restore_session);
}

riposte_status riposte_fork(riposte_battle* battle, riposte_battle** copy, char** out) {
  return creating(copy, out, [&](JsonWriter& text) {
    riposte_battle forked{session_of(battle)};
    write_progress(text, forked.session.game);
    return forked;
  });
}

int32_t riposte_is_waiting(const riposte_battle* battle) {
  return battle != nullptr && !battle->broken && !battle->session.game.over() ? 1 : 0;
}

uint64_t riposte_event_count(const riposte_battle* battle) {
  return battle != nullptr ? battle->session.game.event_count() : 0;
}

riposte_status riposte_options(riposte_battle* battle, char** out) {
  return answering(out, [&](JsonWriter& text) { session_of(battle).game.write_waiting(text); });
}

riposte_status riposte_command(riposte_battle* battle, const char* command, char** out) {
  return answering(out, [&](JsonWriter& text) {
    Game& game = session_of(battle).game;
    const Command parsed = parse_command(command);
    battle->broken = true;
    const std::optional<Refusal> refusal = game.play(parsed);
    search_on(game);
    battle->broken = false;
    fail_if(refusal);
    write_progress(text, game);
  });
}

riposte_status riposte_preview(riposte_battle* battle, const char* command, char** out) {
  return answering(out, [&](JsonWriter& text) {
    Game& game = session_of(battle).game;
    fail_if(write_forecast(text, game, parse_command(command)));
  });
}

riposte_status riposte_events(riposte_battle* battle, uint64_t first, char** out) {
  return answering(out, [&](JsonWriter& text) {
    session_of(battle).game.inspect([&](const Result& result) {
      write_events(text, result.log, std::min<std::uint64_t>(first, result.log.events.size()));
    });
  });
}

riposte_status riposte_result(riposte_battle* battle, char** out) {
  return answering(out, [&](JsonWriter& text) { write_standing(text, session_of(battle)); });
}

riposte_status riposte_view(riposte_battle* battle, const char* side, uint64_t first, char** out) {
  return answering(out, [&](JsonWriter& text) { write_view(text, session_of(battle).game, parse_side(side), first); });
}

riposte_status riposte_round_digests(riposte_battle* battle, char** out) {
  return answering(out, [&](JsonWriter& text) { write_round_digests(text, session_of(battle).game); });
}

riposte_status riposte_claim(riposte_battle* battle, char** out) {
  return answering(out, [&](JsonWriter& text) {
    Game& game = session_of(battle).game;
    if (!game.over()) throw Failure{RIPOSTE_MISUSE, "not_over", {{"", "the battle still waits for a command"}}};
    write_claim(text, game);
  });
}

riposte_status riposte_save(const riposte_battle* battle, char** out) {
  return answering(out, [&](JsonWriter& text) { write_save(text, required(battle, "battle")->session); });
}

void riposte_free_rules(riposte_rules* rules) { delete rules; }
void riposte_free_battle(riposte_battle* battle) { delete battle; }
void riposte_free_text(char* text) { std::free(text); }
