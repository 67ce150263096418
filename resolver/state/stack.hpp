#pragma once

#include <utility>
#include <vector>

#include "resolver/core/pod_vector.hpp"
#include "resolver/rules/trigger.hpp"
#include "resolver/state/context.hpp"
#include "resolver/state/input_value.hpp"

namespace riposte {

/// A trigger that has heard an event and waits for its time.
struct Reaction {
  /// An action may also run a trigger without its event, or repeat one.
  enum class Origin : std::uint8_t { kHeard, kRun, kRepeated };

  const Trigger* trigger = nullptr;
  InstanceId instance = InstanceId::kNone;
  UnitId bearer = UnitId::kNone;
  /// Of a cast's targets, the first that matched.
  UnitId event_target = UnitId::kNone;
  Origin origin = Origin::kHeard;
  EventRef event;
  /// The event heard; for the actions of a `before` trigger, its `trigger` event.
  Seq cause = 0;
  /// What ranks those of equal priority in its batch, before their bearers' speed.
  std::uint32_t turn = 0;
  /// The bearer's, when its batch was sorted.
  Fixed speed;
};

/// A list of actions under way.
struct Frame {
  Frame(const ActionList& list, std::uint32_t picks, std::uint32_t immediate, const auto&... in)
      : context(in...),
        next(list.data()),
        end(list.data() + list.size()),
        picks_floor(picks),
        immediate_floor(immediate) {}

  void skip_the_rest() { next = end; }
  const Action& action() const { return *next[-1]; }

  Context context;
  /// The actions after the current one.
  const ActionList::value_type* next;
  const ActionList::value_type* end;
  /// The default `to`: one unit, or if that is none a slice of `Stack::picks`.
  UnitId only_default = UnitId::kNone;
  /// The current action may have several hits or units.
  bool is_in_action = false;
  /// A reaction is a step: what it has raised is released when it ends.
  bool is_step = false;
  /// Immediate reactions are running, and this is how the caster was before them.
  bool is_interrupted = false;
  bool was_active = false;
  bool was_stunned = false;
  Slice defaults;
  /// For that action: its hits still to come, the picks that this hit has yet to reach, and the context's tags
  /// before it added its own.
  std::int32_t hits_left = 0;
  Slice remaining;
  std::uint32_t tags = 0;
  /// What lies below these heights belongs to the frames beneath.
  std::uint32_t waiting_floor = 0;
  std::uint32_t deferred_floor = 0;
  std::uint32_t picks_floor = 0;
  std::uint32_t immediate_floor = 0;
};

/// The tags of one action, and the link for the actions that led to it.
struct TagLink {
  const Tags* tags = nullptr;
  std::uint32_t previous = 0;
};

/// A target that a cast missed, or that passed it on.
struct Diversion {
  Seq cast = 0;
  UnitId from = UnitId::kNone;
  /// None for a miss.
  UnitId to = UnitId::kNone;

  std::pair<Seq, UnitId> key() const { return {cast, from}; }
};

/// A reaction that has fired, as `repeat_trigger` finds it again.
struct Firing {
  /// That of its `trigger` event in the sink.
  std::uint32_t place = 0;
  Reaction reaction;
};

/// What waits for the stack to empty.
struct DeathCheck {
  bool is_due = false;
  /// Some unit has come to 0 HP since the last pass began.
  bool has_wounded = false;
  bool is_in_pass = false;
  /// Those of this pass who have yet to die. The last is next.
  PodVector<UnitId> doomed;
  PodVector<Reaction> after_pass;
  PodVector<Reaction> after_check;
};

/// An `ask` action that waits for its answer. The top frame is its `then`.
struct Asking {
  /// Null while none does.
  const Inputs* inputs = nullptr;
  UnitId chooser = UnitId::kNone;
};

/// All that is under way beneath one queued step. It is empty between steps.
struct Stack {
  std::vector<Frame> frames;
  /// Raised, and not yet released.
  PodVector<Reaction> immediate;
  PodVector<Reaction> deferred;
  /// Released and sorted. The last runs next.
  PodVector<Reaction> waiting;
  PodVector<UnitId> picks;
  std::vector<Fixed> lets;
  std::vector<InputValue> inputs;
  Asking asking;
  /// In order of key.
  PodVector<Diversion> diversions;
  /// The event that is about to land, and copies of such events for the actions of `before` triggers and for
  /// triggers that an action runs.
  Event draft;
  PodVector<Event> drafts;
  /// Those whose `trigger` events could be heard, in order.
  PodVector<Firing> firings;
  DeathCheck death_check;
  std::int32_t reactions_run = 0;
  bool cut = false;

  /// Nothing has been pushed or raised, and the roster has not changed, since it last ran out.
  bool idle = true;
  /// Someone has died, returned, come or gone since the roster was last settled.
  bool roster_changed = false;

  void note_roster_change() {
    roster_changed = true;
    idle = false;
  }

  /// Starts a list of actions, with no default `to`. The context, if one is given, may be part of a frame, and then
  /// moves.
  [[gnu::always_inline]] Frame& push(const ActionList& actions, const auto&... context) {
    idle = false;
    return frames.emplace_back(actions, picks.size(), immediate.size(), context...);
  }
  [[gnu::always_inline]] Frame& push_for(UnitId unit, const Context& context, const ActionList& actions) {
    Frame& frame = push(actions, context);
    frame.only_default = unit;
    return frame;
  }

  /// Starts a list of actions that keeps the default `to` of the one under way.
  void push_branch(const Context& context, const ActionList& actions) {
    const Slice defaults = frames.back().defaults;
    push_for(frames.back().only_default, context, actions).defaults = defaults;
  }

  Slice picks_from(std::size_t begin) const {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(picks.size())};
  }
  Slice pick(UnitId unit) {
    picks.push_back(unit);
    return picks_from(picks.size() - 1);
  }
};

}  // namespace riposte
