#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "resolver/log/stored/range_decoder.hpp"
#include "resolver/log/stored/unit_coder.hpp"

// Reads the events of the logs that release 0.1.0 stored. Nothing here may change, not even a context.
namespace riposte::stored::range {

/// What many events of a log have in common. Each shape is coded in full once, and then goes by its number.
struct Shape {
  /// Ways to find a unit, which is coded in full when it is none of these.
  static constexpr std::uint8_t kParts = 4;

  EventType type{};
  EventType cause_type{};
  bool cause_is_latest = false;
  bool usual_round_and_depth = false;
  std::uint8_t source_part = 0;
  std::uint8_t target_part = 0;
  /// A bit for each number that is not 0.
  std::uint8_t numbers = 0;
  decltype(Event::names) names{};
};

/// A shape, with the numbers that stand for its names.
struct KnownShape {
  Shape shape;
  /// Its type and names.
  Context subject;
  std::uint64_t buff = 0;
  std::uint64_t word = 0;
};

/// What contexts may use of an event.
struct EventContext {
  EventType type{};
  UnitId source = UnitId::kNone;
  /// Or the first of a list.
  UnitId target = UnitId::kNone;
  std::uint16_t round = 0;
  std::uint32_t depth = 0;
  Context subject;
};

class EventReader {
 public:
  EventReader(ValueCoder<RangeDecoder>& io, UnitCoder<RangeDecoder>& views, const Format& format, Log& log)
      : types_(format.types), io_(io), views_(views), log_(log) {}

  /// The log may be emptied between two events.
  [[gnu::flatten]] void next(Event& event) {
    const auto seq = static_cast<Seq>(earlier_.size());
    const KnownShape& known = shape();
    now_ = {.type = known.shape.type, .subject = known.subject};
    heading(event, seq, known.shape);
    now_.round = event.round;
    now_.depth = event.depth;
    fields(event, known);
    last_ = earlier_.emplace_back(now_);
    latest_[index_of(event.type)] = seq;
  }

 private:
  using Kind = EventField::Kind;

  EventContext cause_of(const Event& event) const { return earlier_.empty() ? EventContext{} : earlier_[event.cause]; }

  /// A unit in an event mostly has a part in its cause. `near` is one more that is likely.
  std::array<UnitId, Shape::kParts> parts(const Event& event, UnitId near) const {
    const EventContext cause = cause_of(event);
    return {cause.source, cause.target, near, static_cast<UnitId>(index_of(last_.target) + 1)};
  }

  std::pair<std::uint16_t, std::uint32_t> usual_round_and_depth(const Event& event, Seq seq) const {
    if (seq == 0) return {0, 0};
    return {last_.round + (event.type == EventType::kRoundStart ? 1 : 0),
            earlier_[event.cause].depth + (event.type == EventType::kTrigger ? 1 : 0)};
  }

  [[gnu::noinline]] KnownShape shape_literal(Shape shape) {
    const Context topic = about(Topic::kShape, shape.type);
    KnownShape known{.subject = given(shape.type)};
    io_.up_to(shape.cause_type, types_.size() - 1, about(Topic::kCause), given(shape.type, last_.type),
              given(shape.type));
    const Context kind = given(shape.type, shape.cause_type);
    io_.count(shape.cause_is_latest, about(Topic::kShape), kind);
    io_.count(shape.usual_round_and_depth, about(Topic::kRound), kind);
    const Type& type = types_[index_of(shape.type)];
    for (const Field& field : type.fields) {
      if (field.kind == Kind::kSource) io_.up_to(shape.source_part, Shape::kParts, topic(0), kind);
      if (field.kind == Kind::kTarget) io_.up_to(shape.target_part, Shape::kParts, topic(1), kind);
      if (field.kind != Kind::kName) continue;
      const std::uint64_t name = io_.name(shape.names[field.slot], about(Topic::kName, field.slot),
                                          known.subject(last_.subject.hash), known.subject);
      if (field.slot == Event::kBuff) known.buff = name;
      if (field.slot == Event::kWord) known.word = name;
      known.subject = known.subject(name);
    }
    io_.up_to(shape.numbers, type.number_slots | 15U, topic(2), known.subject);
    known.shape = shape;
    return known;
  }

  /// A shape's number holds its type and its place among the shapes of that type, from 1.
  const KnownShape& shape() {
    const std::uint64_t types = types_.size();
    const std::uint64_t number =
        io_.predict(0, about(Topic::kType, last_.type), given(last_shape_, last_.source), given(last_shape_), [&] {
          Shape shape;
          io_.up_to(shape.type, types_.size() - 1, about(Topic::kType), last_.subject, given(last_.type));
          std::vector<KnownShape>& alike = shapes_[index_of(shape.type)];
          std::uint64_t place = alike.size();
          if (alike.empty() || io_.flag(false, about(Topic::kPlace, shape.type))) {
            alike.push_back(shape_literal(shape));
          } else {
            place = io_.bounded(0, alike.size() - 1, about(Topic::kPlace, shape.type, 0), last_.subject);
          }
          return static_cast<std::int64_t>((place + 1) * types + index_of(shape.type));
        });
    require_intact(number / types - 1 < shapes_[number % types].size());
    last_shape_ = number;
    return shapes_[number % types][number / types - 1];
  }

  void heading(Event& event, Seq seq, const Shape& shape) {
    event.type = shape.type;
    event.names = shape.names;
    const Seq latest = latest_[index_of(shape.cause_type)];
    const Seq back = shape.cause_is_latest ? 0 : io_.bounded(0, latest, about(Topic::kCause, 0));
    event.cause = latest - back;
    if (shape.usual_round_and_depth) {
      const auto [round, depth] = usual_round_and_depth(event, seq);
      event.round = round;
      event.depth = depth;
    } else {
      io_.count(event.round, about(Topic::kRound, 0));
      io_.count(event.depth, about(Topic::kDepth), now_.subject);
    }
  }

  /// A step of a breakdown is mostly a whole percentage of the one before, or the share that it was last time.
  void step(Fixed& amount, Fixed before, std::uint64_t name) {
    const Context topic = about(Topic::kStep, name);
    if (before <= kZero)
      return io_.number(amount, about(Topic::kStep), now_.subject(name, now_.source), now_.subject(name));
    constexpr Fixed kHundred = Fixed::from_whole(100);
    if (io_.flag(false, topic)) {
      Fixed more;
      io_.number(more, topic(1));
      amount = before * (more + kHundred) / kHundred;
      return;
    }
    const Context in = about(Topic::kStepIn, name, now_.target);
    const Context out = about(Topic::kStepOut, name, now_.target);
    const Fixed last_in = io_.recall(in);
    const Int128 scaled = last_in > kZero ? Int128{before.micros} * io_.recall(out).micros / last_in.micros : 0;
    const Fixed likely{static_cast<std::int64_t>(std::clamp<Int128>(scaled, 0, Fixed::kMaxMicros))};
    if (io_.flag(false, topic(2, likely == kZero))) {
      amount = likely + io_.literal(kZero, topic(3));
    } else {
      io_.number(amount, topic(4), given(before.micros));
    }
    io_.remember(in, before);
    io_.remember(out, amount);
  }

  /// Returns the last amount.
  Fixed amounts(Event& event, Kind kind, Context topic) {
    std::uint64_t name = 0;
    Fixed before;
    io_.slice(event.details, log_.details, topic, now_.subject, {}, [&](Detail& detail) {
      name = io_.name(detail.name, topic(1), now_.subject(name), given(name));
      if (kind == Kind::kBreakdown) {
        step(detail.amount, before, name);
      } else {
        io_.number(detail.amount, topic(2), now_.subject(name));
      }
      before = detail.amount;
    });
    return before;
  }

  void units(Event& event, Context topic) {
    UnitId before = UnitId::kNone;
    io_.slice(event.details, log_.details, topic, now_.subject(now_.source), now_.subject, [&](Detail& detail) {
      io_.unit(detail.unit, false, topic(1), now_.subject(before, now_.source), given(before));
      if (before == UnitId::kNone) now_.target = detail.unit;
      before = detail.unit;
    });
  }

  void number(Event& event, const Field& field, Context topic, const KnownShape& known) {
    Fixed& value = event.numbers[field.slot];
    const bool is_zero = (known.shape.numbers >> field.slot & 1U) == 0;
    if (is_zero && field.slot != Event::kValue) return;
    const Context specific = now_.subject(now_.source);
    const bool is_damage = event.type == EventType::kDamage;
    if (is_damage && field.slot != Event::kValue) {
      // Its amount, what was absorbed and the overkill add up to the total.
      io_.expected(value, total_left_, topic(known.shape.numbers), specific, now_.subject);
      total_left_ -= value;
      return;
    }
    if (field.slot != Event::kValue) return io_.number(value, topic, specific, now_.subject);

    const bool is_instance = field.name == "instance";
    const UnitId holder = now_.target != UnitId::kNone ? now_.target : now_.source;
    const Context key =
        is_instance ? about(Topic::kInstance, holder, known.buff) : gauge_of(holder, is_damage ? 0 : known.word);
    const Fixed amount = is_instance ? kZero : amount_;
    if (event.type == EventType::kBuffAdded && io_.flag(false, topic(1))) {
      value = newest_instance_ + kOne;
    } else if (!is_zero) {
      io_.expected(value, io_.recall(key) + (is_damage ? -amount : amount), topic, specific, now_.subject);
    }
    if (is_instance) newest_instance_ = std::max(newest_instance_, value);
    io_.remember(key, value);
  }

  void strides(Event& event, Context topic) {
    Fixed before;
    io_.slice(event.details, log_.details, topic, {}, {}, [&](Detail& detail) {
      Fixed stride;
      io_.number(stride, topic(1, before == kZero));
      detail.amount = before += stride;
    });
  }

  UnitId party_to(UnitId& id, const Field& field, std::uint8_t part, const Event& event, UnitId near,
                  Context specific) {
    if (part == Shape::kParts) {
      io_.unit(id, field.optional, about(Topic::kField, event.type, field.kind), specific);
    } else {
      id = parts(event, near)[part];
      io_.check_unit(id, field.optional);
    }
    return id;
  }

  /// Numbers come last, since the other fields foretell them.
  void fields(Event& event, const KnownShape& known) {
    const Type& all = types_[index_of(event.type)];
    const Context topic = about(Topic::kField, event.type);
    for (const Field& field : all.units_and_lists) {
      switch (field.kind) {
        case Kind::kSource: {
          UnitId& last_alike = sources_[index_of(event.type)];
          last_alike = now_.source =
              party_to(event.source, field, known.shape.source_part, event, last_.target, given(last_alike));
          break;
        }
        case Kind::kTarget:
          now_.target = party_to(event.target, field, known.shape.target_part, event, now_.source, given(now_.source));
          break;
        case Kind::kUnits: units(event, topic); break;
        case Kind::kCells:
        case Kind::kNumbers: strides(event, topic); break;
        case Kind::kBreakdown:
        case Kind::kAmounts: total_left_ = round(amounts(event, field.kind, topic)); break;
        case Kind::kViews:
          io_.slice(event.details, log_.views, topic, {}, {}, [&](UnitView& view) { views_.whole_unit(view); });
          break;
        default: break;
      }
    }
    amount_ = kZero;
    for (const Field& field : all.numbers) {
      number(event, field, topic(Topic::kField, field.slot), known);
      if (field.slot == Event::kAmount) amount_ = event.amount();
    }
  }

  const std::span<const Type> types_;
  ValueCoder<RangeDecoder>& io_;
  UnitCoder<RangeDecoder>& views_;
  Log& log_;

  std::vector<EventContext> earlier_;
  EventContext now_;
  /// Before the first event, its type is one that the format lacks.
  EventContext last_{.type = static_cast<EventType>(types_.size())};
  std::vector<std::vector<KnownShape>> shapes_{types_.size()};
  std::uint64_t last_shape_ = 0;
  /// For each type: its latest event, and that event's source.
  std::vector<Seq> latest_ = std::vector<Seq>(types_.size());
  std::vector<UnitId> sources_ = std::vector<UnitId>(types_.size());
  /// Of this event: what its numbers have yet to account for of its breakdown's end, and its amount once known.
  Fixed total_left_;
  Fixed amount_;
  Fixed newest_instance_;
};

}  // namespace riposte::stored::range
