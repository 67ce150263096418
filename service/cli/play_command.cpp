#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "resolver/core/limits.hpp"
#include "resolver/core/text.hpp"
#include "resolver/state/setup.hpp"
#include "service/base/encoding.hpp"
#include "service/base/entropy.hpp"
#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/cli/play_prompt.hpp"

namespace riposte {
namespace play {
namespace {

struct Arguments {
  std::string path;
  std::string ruleset_path;
  std::string side;
  std::string playouts;
  std::string seed;
  std::string save_path;
};

std::int32_t read_playouts(const std::string& given) {
  const auto playouts = parse_integer(given);
  if (playouts && *playouts >= 2 && *playouts <= limits::kPlayouts) return static_cast<std::int32_t>(*playouts);
  throw BadInput(
      fmt::format("riposte: --playouts: must be a whole number from 2 to {}, not {}", limits::kPlayouts, quote(given)));
}

/// By side: whether the player has it.
std::array<bool, 2> played_sides(const std::string& side, const Request& request) {
  constexpr auto kNames = std::to_array<std::string_view>({"party", "enemy", "both"});
  if (!side.empty() && std::ranges::count(kNames, side) == 0)
    throw BadInput("riposte: --side: " + unknown_name("side", side, kNames));
  if (!side.empty()) return {side != "enemy", side != "party"};
  const auto [party, enemy] = request.control;
  const auto is_a_player = [](Control control) { return control == Control::kCommands || control == Control::kClient; };
  if (is_a_player(party) || is_a_player(enemy)) return {is_a_player(party), is_a_player(enemy)};
  return {party == Control::kAuto, party != Control::kAuto && enemy == Control::kAuto};
}

void choose_sides(const Arguments& arguments, Request& request) {
  const std::array<bool, 2> played = played_sides(arguments.side, request);
  const auto setup = std::make_shared<Setup>(*request.setup);
  for (std::size_t side = 0; side < played.size(); ++side) {
    std::int32_t& playouts = setup->sides[side].playouts;
    if (!arguments.playouts.empty()) playouts = read_playouts(arguments.playouts);
    if (played[side]) playouts = 0;
    request.control[side] = played[side] ? Control::kCommands : (playouts > 0 ? Control::kSearch : Control::kAuto);
  }
  request.setup = setup;
}

std::uint64_t choose_seed(const std::string& given, const Request& request) {
  if (given.empty() && request.seed) return *request.seed;
  if (given.empty()) {
    const std::uint64_t drawn = random_seed();
    fmt::print(stderr, "riposte: the seed is {}\n", drawn);
    return drawn;
  }
  const auto seed = parse_integer(given);
  if (seed && *seed >= 0 && *seed <= limits::kSafeInteger) return *seed;
  throw BadInput(
      fmt::format("riposte: --seed: must be a whole number from 0 to {}, not {}", limits::kSafeInteger, quote(given)));
}

/// The request as it is being played, with nothing left to look up.
Json standing_alone(Json document, const Request& request, std::uint64_t seed) {
  document.set("ruleset", Json::parse(request.ruleset.compiled->text));
  document.set("seed", Json::number(static_cast<std::int64_t>(seed)));
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    const bool is_played = request.control[index_of(side)] != Control::kAuto;
    const std::int32_t playouts = request.setup->sides[index_of(side)].playouts;
    Json& own = *document.find_pointer(pointer_to("", name_of(side)));
    own.set("control", Json::string(playouts > 0 ? "search" : (is_played ? "commands" : "auto")));
    own.erase("playouts");
    if (playouts > 0) own.set("playouts", Json::number(playouts));
  }
  return document;
}

void write_save(const std::string& path, Json& document, const Game& game) {
  JsonWriter commands;
  write_commands(commands, game.commands());
  document.set("engine", Json::number(game.engine()));
  document.set("commands", Json::parse(commands.take()));
  std::ofstream file{path, std::ios::binary};
  file << document.dump() << '\n' << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + quote(path));
}

void play_file(const Arguments& arguments) {
  if (arguments.path == "-" || arguments.ruleset_path == "-")
    throw BadInput("riposte: play reads its commands from standard input, so the battle and its rules must be files");
  const JsonFile file = JsonFile::request(arguments.path);
  Request request = read_request_file(file, arguments.ruleset_path);
  choose_sides(arguments, request);
  const std::uint64_t seed = choose_seed(arguments.seed, request);
  PlayTable table{request, seed};
  if (arguments.save_path.empty()) return run_prompt(table, {});
  Json document = standing_alone(file.json(), request, seed);
  run_prompt(table, [&] { write_save(arguments.save_path, document, table.game()); });
}

}  // namespace
}  // namespace play

Subcommand play_command() {
  const auto arguments = std::make_shared<play::Arguments>();
  return {.name = "play",
          .summary = "Play a battle in the terminal, to try rules out",
          .options = {{"FILE", &arguments->path, "The battle request"},
                      {"--ruleset", &arguments->ruleset_path, "Rules to use in place of the request's own", "FILE"},
                      {"--side", &arguments->side, "Whom you play: party, enemy or both", "SIDE"},
                      {"--playouts", &arguments->playouts, "Have the search play the other side, this strongly", "N"},
                      {"--seed", &arguments->seed, "A seed to use in place of the request's own", "N"},
                      {"--save", &arguments->save_path, "Keep the battle here, to resume or resolve it", "FILE"}},
          .run = [arguments] { play::play_file(*arguments); }};
}

}  // namespace riposte
