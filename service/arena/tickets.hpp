#pragma once

#include "service/arena/attack_store.hpp"
#include "service/arena/player_store.hpp"
#include "service/arena/settings.hpp"

namespace riposte {

/// Today's tickets. Nothing runs at the reset: a count from an earlier day just no longer applies.
class TicketDay {
 public:
  TicketDay(const ArenaSettings::Tickets& rules, Time now)
      : rules_(rules), day_(std::chrono::floor<std::chrono::days>(now - rules.reset_at)) {}

  Time resets_at() const { return day_ + std::chrono::days{1} + rules_.reset_at; }
  std::int64_t daily_left(const Player& player) const {
    return std::max<std::int64_t>(rules_.per_day - used(player), 0);
  }

  /// Pays for the attack, with a daily ticket if there is one. False when there is none of either kind.
  bool spend(Player& player, Attack& attack) const {
    if (daily_left(player) > 0) {
      player.tickets_used = used(player) + 1;
      player.ticket_day = attack.ticket_day = number();
      attack.ticket = Ticket::kDaily;
    } else if (player.extra_tickets > 0) {
      --player.extra_tickets;
      attack.ticket = Ticket::kExtra;
    }
    return attack.ticket != Ticket::kNone;
  }

  /// A daily ticket whose day is over comes back as an extra one.
  void give_back(Player& player, const Attack& attack) const {
    if (attack.ticket == Ticket::kDaily && attack.ticket_day == number() && used(player) > 0) {
      --player.tickets_used;
    } else if (attack.ticket != Ticket::kNone) {
      ++player.extra_tickets;
    }
  }

 private:
  std::int64_t number() const { return day_.time_since_epoch().count(); }
  std::int64_t used(const Player& player) const { return player.ticket_day == number() ? player.tickets_used : 0; }

  ArenaSettings::Tickets rules_;
  std::chrono::sys_days day_;
};

}  // namespace riposte
