#pragma once

#include <span>
#include <vector>

#include "resolver/scheduler/asking.hpp"

namespace riposte {

/// An order of cards that says nothing of where they lie. Cards that play alike are equivalent in it.
bool is_lesser_card(const Card& a, const Card& b);

/// Makes forks of a battle as the side of an open question may know it. Each has fresh dice, and the cards that the
/// side can't see are dealt afresh. The other side's unplayed answers are forgotten, and both sides are on auto-play.
class Determinizer {
 public:
  /// `options` are the question's. The cards that they offer are known to lie where they could be offered from.
  void start_from(const Battle& real, const Question& question, std::span<const Option> options);

  /// In the fork, `answered` stands for the question. It goes on with the dice as the deal leaves them.
  void fork_into(Battle& fork, const Question& answered, Dice dice);

  /// False only if nothing that the fork has done since can have depended on its deal.
  bool has_used_deal(const Battle& fork) const { return (fork.cards.piles.looked_at & hidden_piles_) != 0; }

  /// What making one fork counts.
  std::int64_t work() const { return work_; }

 private:
  /// A card that the side knows to be among the top `depth` of a hidden pile.
  struct KnownCard {
    PileId pile;
    std::size_t depth;
    CardId card;
  };

  /// What lies in one unit's hidden piles.
  struct Holding {
    UnitId holder;
    std::vector<PileId> piles;
    /// By pile, and then from the least depth.
    std::vector<KnownCard> known;
    std::vector<CardId> unknown;
  };

  void forget_answers(Side side);
  std::vector<std::size_t> known_depths(Side side, std::span<const Option> options);
  void gather_hidden_cards(Side side, std::span<const std::size_t> depths);
  void deal(Battle& fork, const Holding& holding, Dice& dice);

  /// Its hidden piles still have the real order, which every deal overwrites.
  Battle start_;
  std::vector<Holding> holdings_;
  std::uint64_t hidden_piles_ = 0;
  std::int64_t work_ = 0;
  std::vector<CardId> shuffled_;
  std::vector<std::size_t> places_;
};

}  // namespace riposte
