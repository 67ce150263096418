#include "resolver/api/inspect.hpp"

#include "resolver/api/game.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/views.hpp"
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

void write_units(JsonWriter& out, Battle& battle) {
  const Log log{.names = names_of(*battle.setup), .unit_ids = unit_names(battle)};
  out.begin_array();
  for (const UnitId id : battle.unit_ids()) {
    write_unit_members(out.begin_object(), log, view_of(battle, id));
    out.key("layers").begin_object();
    for (std::size_t i = 0; i < battle.rules->attributes.size(); ++i) {
      write_layers(out.key(log.names[battle.rules->attributes[i].id]), battle, log.names,
                   layers_of(battle, id, static_cast<AttributeId>(i)));
    }
    out.end_object().end_object();
  }
  out.end_array();
}

}  // namespace

void write_units_at(JsonWriter& out, Request request, std::uint64_t seed, Seq seq) try {
  request.bounds.last_seq = std::min(request.bounds.last_seq, seq);
  if (!request.commands) request.control = {};
  Game game = play_commands(request, seed, request.commands.value_or(std::vector<Command>{}));
  const WorkBudget budget{game.battle(), request.bounds.work};
  write_units(out, game.battle());
} catch (const WorkLimitReached&) {
  throw InvalidInput("", "working out every attribute of these units is past the limit on work");
}

}  // namespace riposte
