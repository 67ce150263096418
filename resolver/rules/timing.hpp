#pragma once

#include "resolver/rules/fields.hpp"

namespace riposte {

struct Channel {
  static constexpr std::string_view kName = "channel";
  static constexpr std::string_view kDoc = "A skill that goes on after it is cast, in place of its caster's acts.";

  std::int32_t turns = 0;
  std::int32_t every = 1;

  void describe(auto& field) {
    field.required("turns", whole(turns, 1), "How many more of the caster's turns it takes.");
    field.optional("every", whole(every, 1), "It is cast again, free, on every Nth of them. Default: 1.");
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

  std::int32_t windup = 0;
  Channel channel;
  std::int32_t recovery = 0;
  LostTarget lost_target = LostTarget::kFizzle;
  Interruption interruption;

  bool any() const { return windup > 0 || channel.turns > 0 || recovery > 0; }

  void describe(auto& field) {
    field.optional("windup", whole(windup, 0), "It is paid for now, and lands this many of the caster's turns later.");
    field.optional("channel", channel, "It goes on after it lands.");
    field.optional("recovery", whole(recovery, 0), "The caster skips this many acts afterwards.");
    field.optional("lost_target", choice(lost_target, kLostTargetNames),
                   "What a wind-up or channel does when none of its targets is legal any more. Default: `fizzle`.");
    field.optional("when_interrupted", interruption, "Default: it is lost, with its costs.");
  }
};

}  // namespace riposte
