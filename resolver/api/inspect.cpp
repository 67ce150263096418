#include "resolver/api/inspect.hpp"

#include <set>

#include "resolver/api/game.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/turns.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/queue.hpp"
#include "resolver/state/dry_run.hpp"

namespace riposte {
namespace {

void write_layers(JsonWriter& out, const Battle& battle, const Names& names, const Layers& layers) {
  constexpr auto kKinds = std::to_array<std::string_view>({"add", "increase", "multiply"});
  out.begin_object().member("base", layers.own).member("growth", layers.growth).member("equipment", layers.equipment);
  out.member("derived", layers.derived).key("modifiers").begin_array();
  for (const AppliedModifier& modifier : layers.modifiers) {
    out.begin_object()
        .member("buff", names[battle.instances[modifier.instance].buff->id])
        .member("instance", index_of(modifier.instance));
    out.member("kind", kKinds.at(index_of(modifier.kind)))
        .member("amount", modifier.amount)
        .member("counts", modifier.counts)
        .end_object();
  }
  out.end_array().member("final", layers.final).end_object();
}

void write_units(JsonWriter& out, Battle& battle, UnitIds ids, std::int64_t most_work) try {
  const WorkBudget budget{battle, most_work};
  const Log log{.names = names_of(*battle.setup), .unit_ids = unit_names(battle)};
  out.begin_array();
  for (const UnitId id : ids) {
    write_unit_members(out.begin_object(), log, view_of(battle, id));
    if (index_of(id) < battle.queue.paces.size() && battle.rules->battle.uses_gauge())
      out.member("gauge", gauge_share(battle, id));
    out.key("layers").begin_object();
    for (std::size_t i = 0; i < battle.rules->attributes.size(); ++i) {
      write_layers(out.key(log.names[battle.rules->attributes[i].id]), battle, log.names,
                   layers_of(battle, id, static_cast<AttributeId>(i)));
    }
    out.end_object().end_object();
  }
  out.end_array();
} catch (const WorkLimitReached&) {
  throw InvalidInput("", "working out every attribute of these units is past the limit on work");
}

}  // namespace

void write_units_at(JsonWriter& out, Request request, std::uint64_t seed, Seq seq) {
  request.bounds.last_seq = std::min(request.bounds.last_seq, seq);
  if (!request.commands) request.control = {};
  Game game = play_commands(request, seed, request.commands.value_or(std::vector<Command>{}));
  write_units(out, game.battle(), game.battle().unit_ids(), request.bounds.work);
}

Json stand_in_for_enemy(const Json& party) {
  std::set<std::string_view> taken;
  const Json* units = party.find("units");
  for (const Json& unit : units != nullptr ? units->children() : std::span<const Json>{}) {
    if (const Json* id = unit.find("id")) taken.insert(id->text());
  }
  std::int64_t id = 0;
  while (taken.contains(std::to_string(id))) ++id;
  return Json::parse(R"({"units": [{"attributes": {"max_hp": 1}, "id": )" + std::to_string(id) + "}]}");
}

void write_party_sheets(JsonWriter& out, const Setup& setup, std::uint64_t seed) {
  Setup alone = setup;
  for (Entrant& entrant : alone.entrants) entrant.spec.bench |= entrant.side == Side::kEnemy;
  Battle battle = new_battle(alone, Dice{seed});
  if (battle.over()) throw InvalidInput("", "setting these units up is past the limit on work");
  write_units(out, battle, {.first = 0, .count = battle.side(Side::kParty).members.size()}, battle.bounds.work);
}

}  // namespace riposte
