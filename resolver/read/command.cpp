#include "resolver/read/command.hpp"

#include <array>

#include "resolver/log/result_writer.hpp"
#include "resolver/read/reading.hpp"

namespace riposte {
namespace {

bool is_set(InputObject& object, std::string_view key) {
  const auto flag = object.optional(key);
  return flag && flag->boolean().value_or(false);
}

void read_choice(InputObject& object, Command& command) {
  if (const auto unit = object.required("unit")) command.unit = unit->name().value_or("");
  if (command.kind == Command::Kind::kAutoChoice) return;
  if (const auto skill = object.optional("skill")) command.skill = skill->id().value_or("");
  if (const auto card = object.optional("card"))
    command.card = static_cast<CardId>(card->whole(1, limits::kCards).value_or(0));
  if (const auto inputs = object.optional("inputs")) {
    if (!inputs->json().is_object()) inputs->fail_type("an object");
    command.inputs = inputs->json();
  }
  if (const auto cell = object.optional("cell")) command.cell = reader::read_cell(*cell);
  if (const auto targets = object.optional("targets")) {
    for (const Input& target : targets->items()) command.targets.emplace_back(target.name().value_or(""));
  }
}

}  // namespace

Command read_command(const Input& input) {
  InputObject object{input};
  const bool automatic = is_set(object, "auto");
  const bool surrender = is_set(object, "surrender");
  const bool timeout = is_set(object, "timeout");
  const bool invalid_claim = is_set(object, "invalid_claim");
  const bool end_turn = is_set(object, "end_turn");
  if (int{automatic} + int{end_turn} + int{surrender} + int{timeout} + int{invalid_claim} > 1)
    input.fail("give only one of 'auto', 'end_turn', 'surrender', 'timeout' and 'invalid_claim'");

  Command command;
  if (automatic) command.kind = input.find("unit") ? Command::Kind::kAutoChoice : Command::Kind::kHandOver;
  if (end_turn) command.kind = Command::Kind::kEndTurn;
  if (surrender) command.kind = Command::Kind::kSurrender;
  if (timeout) command.kind = Command::Kind::kTimeout;
  if (invalid_claim) command.kind = Command::Kind::kInvalidClaim;
  if (const auto turn = command.is_an_answer() ? object.required("turn") : object.optional("turn"))
    command.turn = turn->whole(0, limits::kSafeInteger);
  if (command.is_of_a_unit()) {
    read_choice(object, command);
  } else if (const auto side = command.is_forfeit() ? object.optional("side") : object.required("side")) {
    if (const auto place = side->choice("side", kSideNames)) command.side = static_cast<Side>(*place);
  }
  object.finish();
  return command;
}

std::vector<Command> read_commands(const Input& input) {
  std::vector<Command> commands;
  for (const Input& item : input.items()) commands.push_back(read_command(item));
  return commands;
}

void refuse_forfeit(const Command& command, const std::string& pointer, Faults& faults) {
  if (!command.is_forfeit()) return;
  faults.add(pointer + (command.kind == Command::Kind::kTimeout ? "/timeout" : "/invalid_claim"),
             "only the service makes a side forfeit");
}

void write_command(JsonWriter& out, const Command& command) {
  out.begin_object();
  if (command.turn) out.member("turn", *command.turn);
  if (command.side) out.member("side", name_of(*command.side));
  if (command.is_of_a_unit()) out.member("unit", command.unit);
  if (!command.skill.empty()) out.member("skill", command.skill);
  if (command.card != CardId::kNone) out.member("card", index_of(command.card));
  if (!command.inputs.is_null()) out.key("inputs").value(command.inputs);
  if (command.cell) write_cell(out.key("cell"), command.cell);
  if (!command.targets.empty()) {
    out.key("targets").begin_array();
    for (const std::string& target : command.targets) out.value(target);
    out.end_array();
  }
  if (command.kind == Command::Kind::kAutoChoice || command.kind == Command::Kind::kHandOver) out.member("auto", true);
  if (command.kind == Command::Kind::kEndTurn) out.member("end_turn", true);
  if (command.kind == Command::Kind::kSurrender) out.member("surrender", true);
  if (command.kind == Command::Kind::kTimeout) out.member("timeout", true);
  if (command.kind == Command::Kind::kInvalidClaim) out.member("invalid_claim", true);
  out.end_object();
}

void write_commands(JsonWriter& out, std::span<const Command> commands) {
  out.begin_array();
  for (const Command& command : commands) write_command(out, command);
  out.end_array();
}

}  // namespace riposte
