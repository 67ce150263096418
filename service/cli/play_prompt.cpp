#include "service/cli/play_prompt.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdint>
#include <iostream>

#include "resolver/core/text.hpp"
#include "service/base/encoding.hpp"
#include "service/cli/files.hpp"
#include "service/cli/play_forecast.hpp"
#include "service/cli/play_grid.hpp"
#include "service/cli/play_words.hpp"

namespace riposte::play {
namespace {

class Prompt {
 public:
  Prompt(PlayTable& table, const std::function<void()>& save) : table_(table), save_(save) {}

  void run() {
    show();
    if (is_terminal_ && !game().over()) print("Type a choice's number or name, then any targets. /help has more.\n");
    for (std::size_t number = 1; !game().over() && !quit_; ++number) {
      if (is_terminal_) print("> ");
      std::string line;
      if (!std::getline(std::cin, line)) break;
      if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
      try {
        obey(std::string(trimmed(line)));
      } catch (const InvalidInput& error) {
        const Fault& fault = error.faults().front();
        complain(number, fault.pointer.empty() ? fault.detail : printable(fault.pointer) + ": " + fault.detail);
      } catch (const MalformedJson& error) {
        complain(number, error.what());
      }
    }
    if (!game().over()) print(fmt::format("\nStopped at turn {}.\n", game().due().front().turn));
  }

 private:
  struct Order {
    std::string_view name;
    std::string_view arguments;
    std::size_t least;
    std::size_t most;
    std::string_view help;
    void (*carry_out)(Prompt&, Words);
  };

  static std::span<const Order> orders() {
    using Kind = Game::Adjustment::Kind;
    static constexpr auto kOrders = std::to_array<Order>({
        {"/auto", "", 0, 0, "let the unit choose, this once",
         [](Prompt& self, Words) { self.command(Command::Kind::kAutoChoice); }},
        {"/end", "", 0, 0, "end the open turn, or the side's phase",
         [](Prompt& self, Words) { self.command(Command::Kind::kEndTurn); }},
        {"/finish", "", 0, 0, "hand the unit's side over to auto-play",
         [](Prompt& self, Words) { self.command(Command::Kind::kHandOver); }},
        {"/surrender", "", 0, 0, "give up, for the unit's side",
         [](Prompt& self, Words) { self.command(Command::Kind::kSurrender); }},
        {"/preview", "CHOICE [TARGET...]", 1, SIZE_MAX, "show a choice's odds, without making it",
         [](Prompt& self, Words words) {
           print(forecast_text(self.game(), read_choice(words, self.table_.question())));
         }},
        {"/undo", "", 0, 0, "take back the last step", [](Prompt& self, Words) { self.undo(); }},
        {"/status", "", 0, 0, "show the units and the choices again", [](Prompt& self, Words) { self.show(true); }},
        {"/grid", "[UNIT]", 0, 1, "draw the grid, and where a unit can walk",
         [](Prompt& self, Words words) { self.show_grid(words.empty() ? "" : words[0]); }},
        {"/hp", "UNIT N", 2, 2, "set HP: 0 kills, and more revives",
         [](Prompt& self, Words words) { self.adjust(Kind::kHp, words); }},
        {"/level", "UNIT N", 2, 2, "set the level",
         [](Prompt& self, Words words) { self.adjust(Kind::kLevel, words); }},
        {"/buff", "UNIT BUFF [STACKS]", 2, 3, "add a buff",
         [](Prompt& self, Words words) { self.adjust(Kind::kAddBuff, words); }},
        {"/unbuff", "UNIT BUFF", 2, 2, "remove a buff",
         [](Prompt& self, Words words) { self.adjust(Kind::kRemoveBuff, words); }},
        {"/help", "", 0, 0, "show this list", [](Prompt&, Words) { help(); }},
        {"/quit", "", 0, 0, "stop here", [](Prompt& self, Words) { self.quit_ = true; }},
    });
    return kOrders;
  }

  static std::string usage(const Order& order) {
    return std::string(trimmed(fmt::format("{} {}", order.name, order.arguments)));
  }

  static void help() {
    const auto row = [](std::string_view typed, std::string_view does) {
      print(fmt::format("  {:29}{}\n", typed, does));
    };
    row("CHOICE [TARGET...]", "by number or name; with no target, the skill picks its own");
    row("CHOICE NAME=VALUE...", "with inputs; several units or cards have commas between them");
    row("UNIT CHOICE [TARGET...]", "the same for any unit, when a whole side is asked");
    for (const Order& order : orders()) row(usage(order), order.help);
  }

  Game& game() { return table_.game(); }

  void obey(const std::string& line) {
    if (line.empty() || line.starts_with('#')) return;
    if (!is_plain_text(line)) throw InvalidInput("", "the line is not UTF-8 text");
    if (!is_terminal_) print("> " + printable(line) + "\n");
    if (line.starts_with('{')) return take(read_json_command(Json::parse(line)));
    const std::vector<std::string> words = words_of(line);
    if (!line.starts_with('/')) return take(read_choice(words, table_.question()));

    std::vector<std::string_view> names;
    names.reserve(orders().size());
    for (const Order& order : orders()) {
      if (names.emplace_back(order.name) != words.front()) continue;
      const Words arguments = Words{words}.subspan(1);
      if (arguments.size() < order.least || arguments.size() > order.most)
        throw InvalidInput("", "usage: " + usage(order));
      return order.carry_out(*this, arguments);
    }
    throw InvalidInput("", unknown_name("command", words.front(), names));
  }

  void complain(std::size_t line, const std::string& detail) const {
    if (!is_terminal_) throw BadInput(fmt::format("<stdin>:{}: error: {}", line, detail));
    fmt::print(stderr, "{}\n", detail);
  }

  void command(Command::Kind kind) {
    const Game::Due due = game().due().front();
    if (kind == Command::Kind::kAutoChoice) return take(Command{.kind = kind, .turn = due.turn, .unit = due.unit});
    take(Command{.kind = kind,
                 .turn = kind == Command::Kind::kEndTurn ? std::optional{due.turn} : std::nullopt,
                 .side = due.side});
  }

  void adjust(Game::Adjustment::Kind kind, Words words) {
    if (save_) throw InvalidInput("", "a game master's change can't be saved; play without --save to make one");
    table_.take(read_adjustment(kind, words));
    show(true);
  }

  void take(const Command& step) {
    table_.take(step);
    show();
  }

  void undo() {
    table_.undo();
    show(true);
  }

  std::string grid(std::string_view walker = {}) {
    return grid_text(game(), game().over() ? Json{} : table_.question(), walker);
  }

  void show_grid(const std::string& walker) {
    const std::string text = grid(walker);
    if (text.empty()) throw InvalidInput("", "this battle has no grid");
    game().inspect([&](const Result& result) {
      const std::vector<std::string_view> ids{result.log.unit_ids.begin(), result.log.unit_ids.end()};
      if (!walker.empty() && std::ranges::count(ids, walker) == 0)
        throw InvalidInput("", unknown_name("unit", walker, ids));
    });
    print(text);
  }

  /// Unless asked for, the units are shown once a round and the grid when it changes, so that the log does not scroll
  /// away.
  void show(bool with_units = false) {
    if (save_) save_();
    print(table_.news());
    const bool is_new_round = std::exchange(shown_round_, game().round()) != game().round();
    if (with_units || is_new_round || game().over()) print("\n" + units_text(game()));
    const std::string drawn = grid();
    if ((std::exchange(shown_grid_, drawn) != drawn || with_units) && !drawn.empty()) print("\n" + drawn);
    if (!game().over()) return print("\n" + question_text(table_.question()));
    game().inspect([&](const Result& result) {
      print(fmt::format("\n{}Seed {}, digest {}\n", results_text(result), table_.seed(), result.digest));
    });
  }

  PlayTable& table_;
  const std::function<void()>& save_;
  bool is_terminal_ = isatty(STDIN_FILENO) != 0;
  bool quit_ = false;
  int shown_round_ = -1;
  std::string shown_grid_;
};

}  // namespace

void run_prompt(PlayTable& table, const std::function<void()>& save) { Prompt{table, save}.run(); }

}  // namespace riposte::play
