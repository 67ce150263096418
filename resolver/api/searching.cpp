#include "resolver/api/searching.hpp"

#include <stdexcept>

#include "resolver/lookahead/searcher.hpp"
#include "resolver/mechanics/views.hpp"

namespace riposte {
namespace {

using Ids = IdVector<UnitId, std::string>;

Json json_of(const Battle& battle, const Ids& ids, InputKind kind, const InputValue& value) {
  if (kind == InputKind::kNumber) return Json::number(value.number.whole());
  if (kind == InputKind::kMode)
    return Json::string(battle.rules->symbols.text(static_cast<Symbol>(value.number.micros)));
  Json list = Json::array();
  if (kind == InputKind::kCell) {
    const GridCell cell = GridCell::unpack(value.number);
    for (const int part : {cell.x, cell.y}) list.push_back(Json::number(part));
  }
  for (const UnitId unit : value.units) list.push_back(Json::string(ids[unit]));
  for (const CardId card : value.cards) list.push_back(Json::number(static_cast<std::int64_t>(card)));
  return list;
}

Command command_of(const Battle& battle, const Ids& ids, const Question& question, const Move& move) {
  const Symbols& symbols = battle.rules->symbols;
  const Answer& answer = move.answer;
  Command command{.kind = answer.automatic ? Command::Kind::kAutoChoice : Command::Kind::kChoice,
                  .turn = question.turn,
                  .unit = ids[move.unit],
                  .card = answer.card,
                  .cell = answer.cell};
  if (answer.skill != nullptr) command.skill = symbols.text(answer.skill->id);
  for (const UnitId target : answer.targets) command.targets.push_back(ids[target]);
  if (!answer.inputs.empty()) command.inputs = Json::object();
  for (std::size_t i = 0; i < answer.inputs.size(); ++i) {
    const InputRule& rule = (answer.skill != nullptr ? answer.skill->inputs : *battle.stack.asking.inputs).rules[i];
    if (answer.inputs[i].is_given)
      command.inputs.set(symbols.text(rule.name), json_of(battle, ids, rule.kind, answer.inputs[i]));
  }
  return command;
}

}  // namespace

void search_on(Game& game) {
  Battle& battle = game.battle();
  if (!battle.setup->has_search()) return;
  Searcher searcher;
  Ids ids;
  while (const Question* question = Searcher::question_due(battle)) {
    if (ids.size() != battle.units.size()) ids = unit_names(battle);
    if (const auto refusal = game.play(command_of(battle, ids, *question, searcher.choose(battle, *question))))
      throw std::logic_error("the search chose what is not allowed: " + refusal->fault.detail);
  }
}

Game searched_out(Request request, std::uint64_t seed) {
  for (Control& control : request.control) {
    if (control != Control::kSearch) control = Control::kAuto;
  }
  Game game{request, seed};
  search_on(game);
  return game;
}

}  // namespace riposte
