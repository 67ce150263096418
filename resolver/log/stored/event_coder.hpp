#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "resolver/log/stored/shapes.hpp"

namespace riposte::stored {

/// The stored layout of events, for both directions: each is its shape, and then whatever that does not foretell.
template <class Coder>
class EventCoder {
 public:
  using LogType = std::conditional_t<Coder::kReads, Log, const Log>;

  EventCoder(ValueCoder<Coder>& io, UnitCoder<Coder>& views, const Format& format, LogType& log)
      : types_(format.types), io_(io), views_(views), log_(log), shapes_(io, format) {
    earlier_.resize(log_.events.size() + 1);
  }

  /// Takes the log's events in order. A reader may empty the log between two of them.
  [[gnu::flatten]] void next(auto& event) {
    KnownShape& known = shapes_.next(Coder::kReads ? Shape{} : shape_of(event), last_source_);
    io_.set(event.type, known.type);
    io_.set(event.names, known.names);
    heading(event, known.manner);
    Parties now;
    parties(event, known, now);
    Fixed total;
    if (known.fields->list) total = list(event, known, now);
    if (known.fields->number_slots != 0) numbers(event, known, now, total);
    if constexpr (Coder::kReads) earlier_.emplace_back();
    latest_[index_of(event.type)] = seq_;
    earlier_[seq_++] = {event.type, now.source, now.target, event.depth};
    last_source_ = now.source;
    last_target_ = now.target;
    round_ = event.round;
  }

 private:
  using Kind = EventField::Kind;

  /// An event's own members may hold more than its type shows.
  struct Parties {
    UnitId source = UnitId::kNone;
    /// Or the first of a list.
    UnitId target = UnitId::kNone;
  };

  /// What later events may use of one.
  struct Earlier {
    EventType type{};
    UnitId source = UnitId::kNone;
    UnitId target = UnitId::kNone;
    std::uint32_t depth = 0;
  };

  const Earlier& cause_of(const Event& event) const { return earlier_[event.cause]; }

  /// A unit in an event mostly has a part in its cause. `near` is one more that is likely.
  std::array<UnitId, Manner::kParts> parts(const Earlier& cause, UnitId near) const {
    return {cause.source, cause.target, near, static_cast<UnitId>(index_of(last_target_) + 1)};
  }

  unsigned part_of(UnitId id, const Earlier& cause, UnitId near) const {
    const auto [a, b, c, d] = parts(cause, near);
    return id == a ? 0 : id == b ? 1 : id == c ? 2 : id == d ? 3 : Manner::kParts;
  }

  std::pair<std::uint16_t, std::uint32_t> usual_round_and_depth(const Event& event) const {
    return {round_ + int{event.type == EventType::kRoundStart},
            cause_of(event).depth + int{event.type == EventType::kTrigger}};
  }

  Shape shape_of(const Event& event) const {
    const Type& type = types_[index_of(event.type)];
    const Earlier& cause = cause_of(event);
    const auto [low, high] = std::bit_cast<NameWords>(event.names);
    const auto [low_mask, high_mask] = std::bit_cast<NameWords>(type.name_masks);
    Shape shape{.type = event.type, .names = {low & low_mask, high & high_mask}};
    if (type.has_steps) shape.steps = log_.details_of(event);
    unsigned numbers = 0;
    for (std::size_t slot = 0; type.number_slots != 0 && slot < event.numbers.size(); ++slot)
      numbers |= unsigned{event.numbers[slot] != kZero} << slot;
    const UnitId source = type.source ? event.source : UnitId::kNone;
    shape.manner = Manner::of(cause.type, event.cause == latest_[index_of(cause.type)],
                              usual_round_and_depth(event) == std::pair{event.round, event.depth},
                              type.source ? part_of(source, cause, last_target_) : 0,
                              type.target ? part_of(event.target, cause, source) : 0, numbers & type.number_slots);
    return shape;
  }

  void heading(auto& event, Manner manner) {
    const Seq latest = latest_[manner.cause_type()];
    if (usually(manner.cause_is_latest())) {
      io_.set(event.cause, latest);
    } else {
      const std::uint64_t back = io_.literal(std::uint64_t{latest - event.cause}, {});
      require_intact(back <= latest);
      io_.set(event.cause, latest - back);
    }
    if (usually(manner.has_usual_round_and_depth())) {
      io_.set(event.round, usual_round_and_depth(event).first);
      io_.set(event.depth, usual_round_and_depth(event).second);
    } else {
      io_.count(event.round, about(Topic::kRound));
      io_.count(event.depth, about(Topic::kDepth));
    }
  }

  /// Guesses the one that came after `before` last time, or at first the next.
  UnitId unit_after(auto& id, UnitId before, Context context) {
    std::uint16_t& stride = strides_[((context.hash >> 48U) + index_of(before)) % strides_.size()];
    const auto counted = [](auto unit) { return static_cast<std::uint16_t>(static_cast<std::size_t>(unit) + 1); };
    const std::uint64_t found = io_.unless(counted(counted(before) + stride), counted(id), unit_bits_);
    stride = static_cast<std::uint16_t>(found - counted(counted(before)));
    io_.set(id, static_cast<UnitId>(found - 1));
    return id;
  }

  void parties(auto& event, const KnownShape& known, Parties& now) {
    const auto party = [&](auto& id, const Field& field, unsigned part, UnitId near, UnitId before) {
      if (part == Manner::kParts) {
        unit_after(id, before, known.subject(field.kind));
      } else {
        io_.set(id, parts(cause_of(event), near)[part]);
      }
      io_.check_unit(id, field.optional);
      return id;
    };
    if (const auto& field = known.fields->source) {
      UnitId& last_alike = sources_[index_of(event.type)];
      last_alike = now.source = party(event.source, *field, known.manner.source_part(), last_target_, last_alike);
    }
    if (const auto& field = known.fields->target)
      now.target = party(event.target, *field, known.manner.target_part(), now.source, now.source);
  }

  /// Gives the amount that a breakdown ends with.
  Fixed list(auto& event, KnownShape& known, Parties& now) {
    if (known.fields->has_steps) return steps(event, known, now);
    if (known.fields->list == Kind::kUnits) {
      units(event, known, now);
    } else {
      rare_list(event, *known.fields->list);
    }
    return kZero;
  }

  void units(auto& event, KnownShape& known, Parties& now) {
    if (io_.flag(event.details.size() != known.list_size, {}))
      known.list_size = static_cast<std::uint32_t>(io_.literal(std::uint64_t{event.details.size()}, {}));
    UnitId before = now.source;
    bool is_first = true;
    io_.run(event.details, known.list_size, log_.details, [&](auto& detail) {
      before = unit_after(detail.unit, before, known.subject(is_first));
      io_.check_unit(before, false);
      if (std::exchange(is_first, false)) now.target = before;
    });
  }

  [[gnu::noinline]] void rare_list(auto& event, Kind kind) {
    const Context topic = about(Topic::kField, event.type);
    if (kind == Kind::kViews)
      return io_.slice(event.details, log_.views, topic, {}, {}, [&](auto& view) { views_.whole_unit(view); });
    Fixed before;
    io_.slice(event.details, log_.details, topic, {}, {}, [&](auto& detail) {
      Fixed stride = detail.amount - before;
      io_.number(stride, topic(1, before == kZero));
      io_.set(detail.amount, before += stride);
    });
  }

  void unless(Fixed guess, auto& value) {
    io_.set(value, io_.flag(value == guess, {}) ? guess : io_.literal(value, {}));
  }

  /// Guesses what it last was under this key, or at first `otherwise`.
  void as_before(auto& value, Context key, Fixed& otherwise) {
    const Fixed last = io_.recall(key);
    unless(last ? last : otherwise, value);
    io_.remember(key, otherwise = value);
  }

  Fixed steps(auto& event, KnownShape& known, const Parties& now) {
    const bool is_breakdown = known.fields->list == Kind::kBreakdown;
    const Step* step = known.steps.data();
    Fixed before;
    io_.run(event.details, known.steps.size(), log_.details, [&](auto& detail) {
      io_.set(detail.name, step->name);
      if (is_breakdown && before > kZero) {
        share(detail.amount, before, step->context(now.target));
      } else {
        as_before(detail.amount, known.subject(step->context.hash + index_of(now.source)), known.step);
      }
      before = detail.amount;
      ++step;
    });
    return before;
  }

  /// A step of a breakdown is mostly the share of the one before that it was last time, or a whole percentage of it.
  void share(auto& amount, Fixed before, Context key) {
    constexpr std::int64_t kWhole = std::int64_t{1} << 32U;
    constexpr unsigned kErrorBits = 3;
    const auto within_range = [](Int128 micros) {
      return Fixed{static_cast<std::int64_t>(std::clamp<Int128>(micros, 0, Fixed::kMaxMicros))};
    };
    const Fixed least = within_range(Int128{before.micros} * io_.recall(key).micros / kWhole - (1 << kErrorBits) / 2);
    const std::uint64_t error = static_cast<std::uint64_t>(amount.micros) - least.micros;
    if (io_.flag(error >> kErrorBits == 0, {}))
      return io_.set(amount, least + Fixed{static_cast<std::int64_t>(io_.direct_bits(error, kErrorBits))});

    // With these bounds, nothing overflows.
    constexpr std::uint64_t kMostPercent = 1'000;
    const auto base = static_cast<std::uint64_t>(std::min(before.micros, Fixed::kMaxMicros / 1'000));
    std::uint64_t percent = std::min((static_cast<std::uint64_t>(amount.micros) * 100 + base / 2) / base, kMostPercent);
    const auto at_percent = [&] { return Fixed{static_cast<std::int64_t>(base * percent / 100)}; };
    if (io_.flag(at_percent() == amount, {})) {
      const bool is_less = io_.flag(percent < 100, {});
      const std::uint64_t distance = io_.literal(is_less ? 100 - percent : percent - 100, {});
      percent = std::min(is_less ? 100 - distance : 100 + distance, kMostPercent);
      io_.set(amount, at_percent());
      io_.remember(key, {static_cast<std::int64_t>(percent * kWhole / 100)});
    } else {
      io_.set(amount, io_.literal(amount, {}));
      io_.remember(key, within_range(Int128{amount.micros} * kWhole / before.micros));
    }
  }

  /// They come last, since the other fields foretell them.
  void numbers(auto& event, KnownShape& known, const Parties& now, Fixed total) {
    constexpr unsigned kValueBit = 1U << Event::kValue;
    const bool is_damage = event.type == EventType::kDamage;
    if (is_damage) total = round(total);
    for (unsigned left = known.manner.numbers() & ~kValueBit; left != 0; left &= left - 1) {
      const auto slot = static_cast<unsigned>(std::countr_zero(left));
      if (is_damage) {
        // Its amount, what was absorbed and the overkill add up to the total.
        unless(total, event.numbers[slot]);
        total -= event.numbers[slot];
      } else {
        as_before(event.numbers[slot], known.subject(4 * index_of(now.source) + slot), known.numbers[slot]);
      }
    }
    if ((known.fields->number_slots & kValueBit) == 0) return;

    auto& value = event.numbers[Event::kValue];
    const UnitId holder = now.target != UnitId::kNone ? now.target : now.source;
    const Context key =
        (known.value_is_instance ? about(Topic::kInstance) : about(Topic::kGauge))(holder, known.value_name);
    if (event.type == EventType::kBuffAdded && io_.flag(value == newest_instance_ + kOne, {})) {
      io_.set(value, newest_instance_ + kOne);
    } else if ((known.manner.numbers() & kValueBit) != 0) {
      const bool changes = !known.value_is_instance && (known.manner.numbers() >> Event::kAmount & 1U) != 0;
      const Fixed amount = changes ? event.amount() : kZero;
      unless(io_.recall(key) + (is_damage ? -amount : amount), value);
    }
    if (known.value_is_instance) newest_instance_ = std::max(newest_instance_, value);
    io_.remember(key, value);
  }

  const std::span<const Type> types_;
  ValueCoder<Coder>& io_;
  UnitCoder<Coder>& views_;
  LogType& log_;
  Shapes<Coder> shapes_;
  const unsigned unit_bits_ = std::bit_width(log_.unit_ids.size());

  /// It has room for one more, so that the first event has a cause too.
  std::vector<Earlier> earlier_;
  Seq seq_ = 0;
  std::uint16_t round_ = 0;
  UnitId last_source_ = UnitId::kNone;
  UnitId last_target_ = UnitId::kNone;
  /// For each type: its latest event, and that event's source.
  std::array<Seq, 256> latest_{};
  std::array<UnitId, 256> sources_{};
  std::array<std::uint16_t, 1'024> strides_{};
  Fixed newest_instance_;
};

}  // namespace riposte::stored
