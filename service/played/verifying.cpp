#include <fmt/format.h>

#include "resolver/api/verify.hpp"
#include "resolver/core/sha256.hpp"
#include "resolver/state/setup.hpp"
#include "service/base/entropy.hpp"
#include "service/base/problem.hpp"
#include "service/played/feed.hpp"
#include "service/played/playing.hpp"

namespace riposte {
namespace {

/// A finished battle answers only the very claim that finished it. Any other would seem to share its verdict.
void require_same_claim(App& app, std::string_view id, std::string_view claim_hash) {
  const auto entry = app.db.read([&](Connection& db) { return store::find_finish(db, id); });
  if (!entry || entry->claim_hash.empty()) {
    throw Problem(Problem::kConflict, "the battle is over, by " + load_battle(app, id, false).result.reason +
                                          ", and there is nothing to verify");
  }
  if (entry->claim_hash != claim_hash) {
    throw Problem(Problem::kConflict, "the battle has been verified, with another claim");
  }
  app.db.await_durable();
}

/// A client that is a release behind or ahead has not cheated, so its battle stays open.
void refuse_other_revision(const Claim& claim, const Request& request, OpenGame& open) {
  const std::optional<int> other = other_revision_of(claim, request, open.row().seed);
  if (!other) return;
  throw Problem(Problem::kConflict,
                fmt::format("the claim was played under revision {} of the engine, and the battle was issued under {}; "
                            "post battles with the 'engine' that the client's library has",
                            *other, open.game().engine()));
}

void finish_by_claim(App& app, OpenGame& open, const Claim& claim, const std::string& claim_hash, const Once& once) {
  StoredBattle battle = require_battle(app, open.row().id);
  // Drawn only now, so that there is nothing for a client to learn while it can still walk away.
  Json input = Json::parse(battle.content.input);
  if (const Json* given = input.find("reward_seed"); given == nullptr || given->is_null()) {
    input.set("reward_seed", Json::number(static_cast<std::int64_t>(random_seed())));
    battle.content.input = input.dump();
  }
  const Request request = request_to_replay(app, battle);
  const Verification checked = verify(request, open.row().seed, claim);
  const bool valid = checked.first_difference.empty();
  if (!valid) refuse_other_revision(claim, request, open);
  open.finish({.result = checked.result,
               .commands = checked.commands,
               .claim_hash = claim_hash,
               .verdict = fmt::format(R"({{"valid":{},"first_difference":{}}})", valid,
                                      valid ? "null" : checked.first_difference),
               .reward_seed = request.setup->lists_survivors() ? request.setup->reward_seed : std::nullopt},
              once);
}

}  // namespace

std::string verify_battle(App& app, std::string_view id, const Json& document, const Once& once) {
  with_open_game(app, id, [&](OpenGame& open) {
    once.check(app);
    Faults faults;
    const Claim claim = read_claim(Input{document, faults});
    faults.throw_if_any();
    const std::string claim_hash = sha256_hex(document.dump());

    open.expire_if_overdue();
    if (open.row().status == BattleStatus::kWaiting) {
      throw Problem(Problem::kConflict, "the battle is played on the server; send each command to /commands");
    }
    if (open.is_open()) {
      finish_by_claim(app, open, claim, claim_hash, once);
    } else {
      require_same_claim(app, id, claim_hash);
    }
  });
  return verdict_document(app, id);
}

std::string verdict_document(App& app, std::string_view id) {
  const BattleRecord battle = load_battle(app, id, false);
  const Json verdict = Json::parse(battle.row.verdict);
  JsonWriter out;
  out.begin_object().member("valid", verdict.at("valid")).member("first_difference", verdict.at("first_difference"));
  return out.key("battle").raw(battle_document(battle, false)).end_object().take();
}

}  // namespace riposte
