#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "resolver/api/side_view.hpp"
#include "resolver/log/result.hpp"
#include "resolver/read/request_reader.hpp"

namespace riposte {

struct Battle;

/// Why a command was not taken.
struct Refusal {
  /// Its `turn` is not open, or the battle is over. Otherwise the command is illegal.
  bool stale = false;
  /// A word for programs: `cooldown`, `cost`, `silenced`, `no_target`, `illegal_target`, `unknown_skill`...
  std::string reason;
  /// Its pointer is within the command.
  Fault fault;
};

/// A battle that stops wherever a side that is not on `auto` has a choice. It follows from its request, seed and
/// commands alone, so those are all that need be saved. One thread at a time may use it, even to read.
class Game {
 public:
  enum class Start : std::uint8_t { kRun, kHold };

  /// A command that was recorded is held to the rules of its revision, and a new one to the newest.
  enum class Source : std::uint8_t { kPlayer, kRecord };

  /// Runs to the first choice, or with `kHold` not even the first step. The request's own `commands` are not played.
  Game(const Request& request, std::uint64_t seed, Start start = Start::kRun);
  /// The copy has the whole log, and goes on by itself.
  Game(const Game& other);
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Takes a command and runs on to the next choice. A refused command changes nothing.
  std::optional<Refusal> play(Command command, Source source = Source::kPlayer);
  /// Runs a battle that was held as far as its first choice.
  void run_on();

  bool over() const;
  int round() const;
  /// The number of its revision.
  int engine() const;
  std::optional<Side> side_of(std::string_view unit) const;
  /// Those that were taken, in order, as they are to be replayed.
  const std::vector<Command>& commands() const { return commands_; }

  struct Due {
    std::int64_t turn;
    std::string unit;
    Side side;
    /// Other units of the side may answer too.
    bool is_of_side = false;
  };
  std::vector<Due> due() const;
  /// The command that ends the battle against whoever is being waited for.
  Command forfeit(Command::Kind kind) const;

  /// An array of `{"turn", "unit", "side", "kind", "options": [{"skill", "usable", "reason", "targets", "count"}]}`.
  /// With a `viewer`, the other side's choices have no options.
  void write_waiting(JsonWriter& out, std::optional<Side> viewer = std::nullopt);

  std::size_t event_count() const;
  /// Calls `read` with the battle as it stands, at a cost that does not grow with its log. Until it is over, `outcome`,
  /// `reason` and `digest` are empty.
  void inspect(const std::function<void(const Result&)>& read);
  /// A copy of the same.
  Result result();
  /// What a side may know of the same, until the next call that changes the battle.
  const Result& view(Side side);

  /// Roughly the bytes that it holds, for bounding a cache.
  std::size_t footprint() const;

  /// A game master's change, which no command records: the battle can't be replayed afterwards.
  struct Adjustment {
    enum class Kind : std::uint8_t { kHp, kLevel, kAddBuff, kRemoveBuff };
    Kind kind = Kind::kHp;
    std::string unit;
    std::string buff;
    /// The HP, level or stacks.
    std::int64_t number = 1;
  };
  /// Open questions are asked anew. Throws InvalidInput.
  void adjust(const Adjustment& adjustment);

  /// For looking into the engine's state.
  Battle& battle() { return *battle_; }

 private:
  std::optional<Refusal> play_choice(Command& command, Source source);
  std::optional<Refusal> play_for_side(const Command& command);
  std::optional<UnitId> find_unit(std::string_view id) const;

  std::shared_ptr<const Setup> setup_;
  std::unique_ptr<Battle> battle_;
  std::vector<Command> commands_;
  /// Its log is lent from the battle while it is inspected.
  Result standing_;
  std::size_t tallied_ = 0;
  std::array<SideView, 2> views_{SideView{Side::kParty}, SideView{Side::kEnemy}};
};

/// A battle after recorded `commands`, which may still be waiting. Throws InvalidInput, with pointers under
/// `/commands`, for one that is refused.
Game play_commands(const Request& request, std::uint64_t seed, std::span<const Command> commands);

}  // namespace riposte
