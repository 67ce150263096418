#include "resolver/mechanics/projectiles.hpp"

#include "resolver/mechanics/attributes.hpp"
#include "resolver/mechanics/events.hpp"
#include "resolver/mechanics/geometry.hpp"
#include "resolver/mechanics/targeting.hpp"

namespace riposte {
namespace {

using Flight = Projectile::Flight;

[[gnu::always_inline]] inline Seq log_projectile(Battle& battle, EventType type, const Context& context,
                                                 std::int32_t number, UnitId target, const auto& fill) {
  return log_event(battle, type, context, target, [&](Event& event) {
    event.numbers[Event::kInstance] = Fixed::from_whole(number);
    fill(event);
  });
}

void freeze_caster(Battle& battle, Context& context) {
  if (context.frozen == context.self()) return;
  const std::size_t count = battle.rules->vocabulary.quantity_count();
  battle.spend_work(work::of(count, work::kAction));
  context.frozen = context.self();
  context.frozen_from = battle.field.frozen.size();
  battle.field.frozen.resize(context.frozen_from + count);
  Fixed* const frozen = battle.field.frozen.data() + context.frozen_from;
  for (std::size_t i = 0; i < count; ++i) frozen[i] = quantity(battle, context.self(), static_cast<Quantity>(i));
}

void strike(Battle& battle, const Projectile& projectile, UnitId victim) {
  battle.spend_work(work::of_scan(projectile.values.size() + projectile.struck.size()));
  Context context = projectile.context;
  context.aim = battle.units[victim].at;
  context.lets = battle.stack.lets.size();
  battle.stack.lets.insert(battle.stack.lets.end(), projectile.values.begin(), projectile.values.end());
  Frame& frame = battle.stack.push_for(victim, context, *projectile.actions);
  frame.context.cause =
      log_projectile(battle, EventType::kImpact, context, projectile.number, victim, [](Event& /*event*/) {});
}

struct Progress {
  bool struck = false;
  /// None while it flies on.
  Symbol end = Symbol::kNone;
};

Progress fly_homing(Battle& battle, Projectile& projectile) {
  projectile.steps_left = 0;
  if (!battle.units[projectile.target].active()) return {.end = word("no_target")};
  if (--projectile.rounds_left > 0) return {};
  strike(battle, projectile, projectile.target);
  return {.struck = true, .end = word("hit")};
}

Progress fly_straight(Battle& battle, Projectile& projectile) {
  UnitId victim = UnitId::kNone;
  GridCell reached;
  while (projectile.steps_left > 0 && !projectile.ahead.empty() && victim == UnitId::kNone) {
    --projectile.steps_left;
    reached = projectile.ahead.back();
    projectile.ahead.pop_back();
    const UnitId there = battle.field.occupant(reached);
    const bool is_fair = there != UnitId::kNone &&
                         is_in_pool(battle, projectile.context.self(), projectile.affects, there) &&
                         !is_untargetable(battle, projectile.context, there);
    if (is_fair && std::ranges::count(projectile.struck, there) == 0) victim = there;
  }
  if (reached) {
    log_projectile(battle, EventType::kProjectileMoved, projectile.context, projectile.number, UnitId::kNone,
                   [&](Event& event) { event.numbers[Event::kCell] = reached.packed(); });
  }
  if (victim == UnitId::kNone) return {.end = projectile.ahead.empty() ? word("spent") : Symbol::kNone};
  projectile.struck.push_back(victim);
  strike(battle, projectile, victim);
  if (projectile.flight == Flight::kStraight) return {.struck = true, .end = word("hit")};
  return {.struck = true, .end = projectile.ahead.empty() ? word("spent") : Symbol::kNone};
}

}  // namespace

void fire_projectile(Battle& battle, const Context& context, Projectile projectile, int range, Symbol pointer) {
  constexpr std::array kFlightWords{word("homing"), word("straight"), word("piercing")};
  Field& field = battle.field;
  if (field.projectiles.size() >= limits::kProjectiles) return warn(battle, word("projectile_limit"), pointer);
  const GridCell from = battle.units[context.self()].at;
  const GridCell toward = projectile.target != UnitId::kNone ? battle.units[projectile.target].at : context.aim;
  if (field.grid == nullptr) projectile.flight = Flight::kHoming;
  if (projectile.flight == Flight::kHoming) {
    if (projectile.target == UnitId::kNone) return;
    if (projectile.rounds_left == 0)
      projectile.rounds_left = std::max((distance(from, toward) + projectile.speed - 1) / projectile.speed, 1);
  } else if (from && toward) {
    trace(*field.grid, battle.revision(), from, toward, range, projectile.ahead);
    std::ranges::reverse(projectile.ahead);
    battle.spend_work(work::of(std::ssize(projectile.ahead) + std::int64_t{2} * distance(from, toward), work::kSmall));
  }
  projectile.number = ++field.projectiles_fired;
  // One that an impact fires waits for the next round, so that a chain of them takes time.
  projectile.round = battle.queue.next == Queue::Step::kFlight ? battle.round : 0;
  projectile.context = context;
  freeze_caster(battle, projectile.context);

  projectile.context.cause =
      log_projectile(battle, EventType::kProjectile, context, projectile.number, projectile.target, [&](Event& event) {
        event.names[Event::kWord] = kFlightWords[index_of(projectile.flight)];
        event.numbers[Event::kCell] = toward.packed();
        event.numbers[Event::kTurns] =
            Fixed::from_whole(projectile.flight == Flight::kHoming ? projectile.rounds_left : 0);
      });
  projectile.context.depth = 0;
  projectile.context.while_dying = true;
  field.projectiles.push_back(std::move(projectile));
}

[[gnu::noinline]] bool fly_projectiles(Battle& battle) {
  std::vector<Projectile>& flying = battle.field.projectiles;
  for (std::size_t i = 0; i < flying.size(); ++i) {
    battle.spend_work(1);
    Projectile& projectile = flying[i];
    if (std::exchange(projectile.round, battle.round) != battle.round) projectile.steps_left = projectile.speed;
    if (projectile.steps_left == 0) continue;
    const Progress progress =
        projectile.flight == Flight::kHoming ? fly_homing(battle, projectile) : fly_straight(battle, projectile);
    if (progress.end != Symbol::kNone) {
      battle.spend_work(work::of(flying.size(), work::kSmall));
      log_projectile(battle, EventType::kProjectileEnded, projectile.context, projectile.number, UnitId::kNone,
                     [&](Event& event) { event.names[Event::kWord] = progress.end; });
      flying.erase(flying.begin() + static_cast<std::ptrdiff_t>(i--));
    }
    if (progress.struck) return true;
  }
  return false;
}

}  // namespace riposte
