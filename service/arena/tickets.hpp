#pragma once

#include "service/arena/attack_store.hpp"
#include "service/arena/player_store.hpp"
#include "service/arena/settings.hpp"

namespace riposte {

/// Today's tickets. Nothing runs at the reset: a count from an earlier day just no longer applies.
class TicketDay {
 public:
  TicketDay(const ArenaSettings& settings, Time now)
      : rules_(settings.tickets.value_or(ArenaSettings::Tickets{})),
        calendar_(settings.calendar),
        day_(calendar_.day_of(now, rules_.reset_at)) {}

  Time resets_at(const Player& player) const { return calendar_.time_at(day_of(player) + 1, rules_.reset_at); }

  std::int64_t daily_left(const Player& player) const {
    return std::max<std::int64_t>(rules_.per_day - used(player), 0);
  }

  /// Pays for the attack, with a daily ticket if there is one. False when there is none of either kind.
  bool spend(Player& player, Attack& attack) const {
    if (daily_left(player) > 0) {
      player.tickets_used = used(player) + 1;
      player.ticket_day = attack.ticket_day = day_of(player);
      attack.ticket = Ticket::kDaily;
    } else if (player.extra_tickets > 0) {
      --player.extra_tickets;
      attack.ticket = Ticket::kExtra;
    }
    return attack.ticket != Ticket::kNone;
  }

  /// A daily ticket whose day is over comes back as an extra one.
  void give_back(Player& player, const Attack& attack) const {
    if (attack.ticket == Ticket::kDaily && attack.ticket_day == day_of(player) && used(player) > 0) {
      --player.tickets_used;
    } else if (attack.ticket != Ticket::kNone) {
      ++player.extra_tickets;
    }
  }

 private:
  /// A later day on record is still the player's, since the clock has only stepped back. One that is further ahead than
  /// this came from a clock that was wrong, and must not keep them waiting.
  static constexpr std::int64_t kMostDaysBack = 7;

  std::int64_t day_of(const Player& player) const {
    return player.ticket_day > day_ && player.ticket_day <= day_ + kMostDaysBack ? player.ticket_day : day_;
  }

  std::int64_t used(const Player& player) const {
    return player.ticket_day == day_of(player) ? player.tickets_used : 0;
  }

  ArenaSettings::Tickets rules_;
  Calendar calendar_;
  std::int64_t day_;
};

}  // namespace riposte
