#include "resolver/api/inspect.hpp"

#include "resolver/api/game.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/views.hpp"
#include "resolver/scheduler/ending.hpp"

namespace riposte {
namespace {

void write_layers(JsonWriter& out, const Battle& battle, const Names& names, const Layers& layers) {
  constexpr auto kKinds = std::to_array<std::string_view>({"add", "increase", "multiply"});
  out.begin_object().member("base", layers.own).member("growth", layers.growth).member("equipment", layers.equipment);
  out.member("derived", layers.derived).key("modifiers").begin_array();
  for (const auto& [modifier, counts] : layers.modifiers) {
    out.begin_object()
        .member("buff", names[battle.instances[modifier.instance].buff->id])
        .member("instance", index_of(modifier.instance));
    out.member("kind", kKinds.at(index_of(modifier.kind)))
        .member("amount", modifier.amount)
        .member("counts", counts)
        .end_object();
  }
  out.end_array().member("final", layers.final).end_object();
}

}  // namespace

void write_units_at(JsonWriter& out, const Request& request, std::uint64_t seed, Seq seq) {
  const auto stop_early = [&](Battle& battle) {
    battle.last_seq = std::min(battle.last_seq, seq);
    if (!request.commands) battle.questions.commanded = {};
    if (seq < battle.next_seq && !battle.over()) end_battle(battle, word("draw"), word("work_limit"));
  };
  Game game = play_commands(request, seed, request.commands.value_or(std::vector<Command>{}), stop_early);
  Battle& battle = game.battle();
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

}  // namespace riposte
