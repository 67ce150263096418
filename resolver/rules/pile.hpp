#pragma once

#include "resolver/rules/definition.hpp"
#include "resolver/rules/fields.hpp"

namespace riposte {

struct Skill;

struct Pile : Definition {
  static constexpr std::string_view kName = "pile";
  static constexpr std::string_view kDoc =
      "An ordered list of cards, such as a deck or a hand. Every unit has its own.";

  enum class VisibleTo : std::uint8_t { kAll, kSide, kNobody };
  static constexpr auto kVisibleToNames = std::to_array<std::string_view>({"all", "side", "nobody"});

  VisibleTo visible_to = VisibleTo::kAll;
  bool playable = false;
  bool shuffled = false;
  std::int32_t size = limits::kCards;
  PileId overflow = PileId::kNone;
  PileId refill = PileId::kNone;
  PileId played_to = PileId::kNone;

  bool is_visible(bool to_own_side) const {
    return visible_to == VisibleTo::kAll || (to_own_side && visible_to == VisibleTo::kSide);
  }

  void describe(auto& field) {
    field.required(
        "visible_to", choice(visible_to, kVisibleToNames),
        "Whose [view](../backend/playing.md#what-a-side-may-know) shows its cards: that of `all`, of the unit's own "
        "`side`, or of `nobody`.");
    field.optional("playable", playable, "The unit can play its cards, as it uses its skills.");
    field.optional("played_to", played_to,
                   "Where a card that is played from here goes afterwards. Default: it is gone.");
    field.optional("shuffled", shuffled, "It is shuffled when its unit joins the battle.");
    field.optional("refill", refill, "The pile that is shuffled into it when a `draw` finds it empty.");
    field.optional("size", whole(size, 1, limits::kCards), "The most cards that it holds.");
    field.optional("overflow", overflow, "Where a card goes that has no room here. Default: it is gone.");
    field.check(!playable || is_visible(true), "playable",
                "a player's options list the cards that can be played, so this pile can't be visible to 'nobody'");
    field.check(playable || !field.has("played_to"), "played_to", "'played_to' needs 'playable'");
    field.check(field.has("size") || !field.has("overflow"), "overflow", "'overflow' needs 'size'");
    field.labels(tags);
  }
};

/// A card as a unit starts with it. Its skill's id alone will do.
struct CardEntry {
  static constexpr std::string_view kName = "starting_card";
  static constexpr std::string_view kDoc = "One or more cards that a unit starts with.";

  const Skill* skill = nullptr;
  std::int32_t count = 1;
  std::int32_t rank = 1;
  Entries<FieldId, Fixed> fields;

  void describe(auto& field) {
    field.required("skill", skill, "What it casts.");
    field.optional("count", whole(count, 1, limits::kCards), "How many. Default: 1.");
    field.optional("rank", whole(rank, 1), "Read as `card.rank` and `skill.rank`. Default: 1.");
    field.optional("fields", fields, "Its own numbers for its skill's `fields`, read as `card.NAME`.");
  }
};

/// Where in a pile a card is put.
enum class PileEnd : std::uint8_t { kBottom, kTop, kRandom };
inline constexpr auto kPileEndNames = std::to_array<std::string_view>({"bottom", "top", "random"});

}  // namespace riposte
