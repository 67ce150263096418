#pragma once

#include "resolver/rules/fields.hpp"

namespace riposte {

struct Channel {
  static constexpr std::string_view kName = "channel";
  static constexpr std::string_view kDoc = "A skill that goes on after it is cast, in place of its caster's acts.";

  WholeFormula turns;
  WholeFormula every{1};

  void describe(auto& field) {
    field.required("turns", whole(turns, 1), "How many more of the caster's turns it takes.");
    field.optional("every", whole(every, 1), "It is cast again, free, on every Nth of them. Default: 1.",
                   field.scope().without_dice());
  }
};

struct Interruption {
  static constexpr std::string_view kName = "when_interrupted";
  static constexpr std::string_view kDoc = "What control does to a wind-up or a channel.";

  Fixed resists;
  bool resumes = false;
  Fixed refund;
  bool refund_cooldown = false;

  void describe(auto& field) {
    field.optional("resists", resists,
                   "It goes on through interrupts up to this priority, even while stunned. Default: 0.");
    field.optional("resumes", resumes, "It pauses, and goes on from there when its caster can.");
    field.optional("refund", refund, "The share of its costs that comes back, from 0 to 1.");
    field.optional("refund_cooldown", refund_cooldown, "Its cooldown is cleared, and its charge comes back.");
    field.check(refund >= kZero && refund <= kOne, "refund", "must be from 0 to 1");
    field.check(!resumes || (!refund && !refund_cooldown), "resumes", "a skill that resumes is not refunded");
  }
};

/// A skill's life beyond the act that starts it.
struct Timing {
  enum class LostTarget : std::uint8_t { kFizzle, kRetarget };
  static constexpr auto kLostTargetNames = std::to_array<std::string_view>({"fizzle", "retarget"});

  WholeFormula windup;
  Channel channel;
  WholeFormula recovery;
  LostTarget lost_target = LostTarget::kFizzle;
  /// A declared choice has another default than a wind-up.
  bool fizzles_when_declared = false;
  Interruption interruption;

  bool any() const { return windup.value > 0 || channel.turns.value > 0 || recovery.value > 0; }

  void describe(auto& field, const Scope& scope) {
    field.optional("windup", whole(windup, 0), "It is paid for now, and lands this many of the caster's turns later.",
                   scope);
    field.optional("channel", channel, "It goes on after it lands.", scope);
    field.optional("recovery", whole(recovery, 0), "The caster skips this many acts afterwards.", scope);
    field.optional("lost_target", choice(lost_target, kLostTargetNames),
                   "What it does when none of the targets that were chosen is legal any more. Default: a wind-up or "
                   "channel fizzles, and a declared choice retargets.");
    fizzles_when_declared = field.has("lost_target") && lost_target == LostTarget::kFizzle;
    field.optional("when_interrupted", interruption, "Default: it is lost, with its costs.");
  }
};

}  // namespace riposte
