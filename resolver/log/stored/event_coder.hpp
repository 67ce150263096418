#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "resolver/log/stored/unit_coder.hpp"

namespace riposte::stored {

static_assert(std::tuple_size_v<decltype(Event::numbers)> <= 8, "a shape has one byte for which numbers are 0");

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
  /// Fills what would be padding, so that shapes compare as words.
  std::uint8_t spare = 0;
  decltype(Event::names) names{};

  auto words() const { return std::bit_cast<std::array<std::uint64_t, 3>>(*this); }
  bool operator==(const Shape& other) const {
    const auto [mine, theirs] = std::pair{words(), other.words()};
    return ((mine[0] ^ theirs[0]) | (mine[1] ^ theirs[1]) | (mine[2] ^ theirs[2])) == 0;
  }
  std::size_t hash() const { return given(words()[0], words()[1], words()[2]).hash >> 48U; }
};

/// A shape, with the numbers that stand for its names in both directions.
struct KnownShape {
  Shape shape;
  /// Its type and names.
  Context subject;
  std::uint64_t buff = 0;
  std::uint64_t word = 0;
};

/// What contexts may use of an event. An `Event` that is being written holds more than is stored, and so than is read.
struct EventContext {
  EventType type{};
  UnitId source = UnitId::kNone;
  /// Or the first of a list.
  UnitId target = UnitId::kNone;
  std::uint16_t round = 0;
  std::uint32_t depth = 0;
  Context subject;
};

/// The stored layout of events, for both directions. `LogType` is const for writing.
template <class Coder, class LogType>
class EventCoder {
 public:
  EventCoder(ValueCoder<Coder>& io, UnitCoder<Coder>& views, const Format& format, LogType& log)
      : types_(format.types), io_(io), views_(views), log_(log) {
    earlier_.reserve(log_.events.size());
  }

  /// Takes the log's events in order. A reader may empty the log between two of them.
  [[gnu::flatten]] void next(auto& event) {
    const auto seq = static_cast<Seq>(earlier_.size());
    const KnownShape& known = shape(event, seq);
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

  Shape shape_of(const Event& event, Seq seq) const {
    Shape shape{.type = event.type, .cause_type = log_.events[event.cause].type};
    shape.cause_is_latest = event.cause == latest_[index_of(shape.cause_type)];
    shape.usual_round_and_depth = usual_round_and_depth(event, seq) == std::pair{event.round, event.depth};
    const auto part_of = [&](UnitId id, UnitId near) {
      const auto [a, b, c, d] = parts(event, near);
      return static_cast<std::uint8_t>(int{id != a} * (1 + int{id != b} * (1 + int{id != c} * (1 + int{id != d}))));
    };
    UnitId source = UnitId::kNone;
    const Type& all = types_[index_of(event.type)];
    for (const Field& field : all.units_and_lists) {
      if (field.kind == Kind::kSource) shape.source_part = part_of(source = event.source, last_.target);
      if (field.kind == Kind::kTarget) shape.target_part = part_of(event.target, source);
    }
    for (std::size_t slot = 0; slot < shape.names.size(); ++slot) {
      shape.names[slot] = static_cast<Symbol>(index_of(event.names[slot]) & all.name_masks[slot]);
    }
    for (std::size_t slot = 0; slot < event.numbers.size(); ++slot) {
      shape.numbers |= unsigned{event.numbers[slot] != kZero} << slot;
    }
    shape.numbers &= all.number_slots;
    return shape;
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

  /// Among those of its type. One that has sunk too far is coded again, which bounds the search.
  std::size_t place_of(const Shape& shape) {
    const std::vector<KnownShape>& alike = shapes_[index_of(shape.type)];
    const std::size_t first = alike.size() - std::min<std::size_t>(alike.size(), 256);
    std::uint32_t& hint = hints_[shape.hash() % hints_.size()];
    if (hint < first || hint >= alike.size() || alike[hint].shape != shape) {
      const std::span recent = std::span{alike}.subspan(first);
      hint = first + (std::ranges::find(recent, shape, &KnownShape::shape) - recent.begin());
    }
    return hint;
  }

  /// A shape's number holds its type and its place among the shapes of that type, from 1.
  const KnownShape& shape(const Event& event, Seq seq) {
    const std::uint64_t types = types_.size();
    Shape shape;
    std::uint64_t place = 0;
    if constexpr (!Coder::kReads) {
      shape = shape_of(event, seq);
      place = place_of(shape);
    }
    const auto its_number = [&] { return static_cast<std::int64_t>((place + 1) * types + index_of(shape.type)); };
    const bool is_new = place == shapes_[index_of(shape.type)].size();
    const std::uint64_t number = io_.predict(
        is_new ? kNeverGuessed : its_number(), about(Topic::kType, last_.type), given(last_shape_, last_.source),
        given(last_shape_), [&] {
          io_.up_to(shape.type, types_.size() - 1, about(Topic::kType), last_.subject, given(last_.type));
          std::vector<KnownShape>& alike = shapes_[index_of(shape.type)];
          if (alike.empty() || io_.flag(is_new, about(Topic::kPlace, shape.type))) {
            place = alike.size();
            alike.reserve(16);
            alike.push_back(shape_literal(shape));
          } else {
            place = io_.bounded(place, alike.size() - 1, about(Topic::kPlace, shape.type, 0), last_.subject);
          }
          return its_number();
        });
    require_intact(number / types - 1 < shapes_[number % types].size());
    last_shape_ = number;
    return shapes_[number % types][number / types - 1];
  }

  void heading(auto& event, Seq seq, const Shape& shape) {
    io_.set(event.type, shape.type);
    io_.set(event.names, shape.names);
    const Seq latest = latest_[index_of(shape.cause_type)];
    const Seq back = shape.cause_is_latest ? 0 : io_.bounded(latest - event.cause, latest, about(Topic::kCause, 0));
    io_.set(event.cause, latest - back);
    if (shape.usual_round_and_depth) {
      const auto [round, depth] = usual_round_and_depth(event, seq);
      io_.set(event.round, round);
      io_.set(event.depth, depth);
    } else {
      io_.count(event.round, about(Topic::kRound, 0));
      io_.count(event.depth, about(Topic::kDepth), now_.subject);
    }
  }

  /// A step of a breakdown is mostly a whole percentage of the one before, or the share that it was last time.
  void step(auto& amount, Fixed before, std::uint64_t name) {
    const Context topic = about(Topic::kStep, name);
    if (before <= kZero)
      return io_.number(amount, about(Topic::kStep), now_.subject(name, now_.source), now_.subject(name));
    constexpr Fixed kHundred = Fixed::from_whole(100);
    Fixed percent = Coder::kReads ? kZero : round(amount * kHundred / before);
    if (io_.flag(before * percent / kHundred == amount, topic)) {
      Fixed more = percent - kHundred;
      io_.number(more, topic(1));
      percent = more + kHundred;
      return io_.set(amount, before * percent / kHundred);
    }
    const Context in = about(Topic::kStepIn, name, now_.target);
    const Context out = about(Topic::kStepOut, name, now_.target);
    const Fixed last_in = io_.recall(in);
    const Int128 scaled = last_in > kZero ? Int128{before.micros} * io_.recall(out).micros / last_in.micros : 0;
    const Fixed likely{static_cast<std::int64_t>(std::clamp<Int128>(scaled, 0, Fixed::kMaxMicros))};
    if (io_.flag(abs(amount - likely) < Fixed{1'000}, topic(2, likely == kZero))) {
      io_.set(amount, likely + io_.literal(amount - likely, topic(3)));
    } else {
      io_.number(amount, topic(4), given(before.micros));
    }
    io_.remember(in, before);
    io_.remember(out, amount);
  }

  /// Returns the last amount.
  Fixed amounts(auto& event, Kind kind, Context topic) {
    std::uint64_t name = 0;
    Fixed before;
    io_.slice(event.details, log_.details, topic, now_.subject, {}, [&](auto& detail) {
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

  void units(auto& event, Context topic) {
    UnitId before = UnitId::kNone;
    io_.slice(event.details, log_.details, topic, now_.subject(now_.source), now_.subject, [&](auto& detail) {
      io_.unit(detail.unit, false, topic(1), now_.subject(before, now_.source), given(before));
      if (before == UnitId::kNone) now_.target = detail.unit;
      before = detail.unit;
    });
  }

  void number(auto& event, const Field& field, Context topic, const KnownShape& known) {
    auto& value = event.numbers[field.slot];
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
    if (event.type == EventType::kBuffAdded && io_.flag(value == newest_instance_ + kOne, topic(1))) {
      io_.set(value, newest_instance_ + kOne);
    } else if (!is_zero) {
      io_.expected(value, io_.recall(key) + (is_damage ? -amount : amount), topic, specific, now_.subject);
    }
    if (is_instance) newest_instance_ = std::max(newest_instance_, value);
    io_.remember(key, value);
  }

  void strides(auto& event, Context topic) {
    Fixed before;
    io_.slice(event.details, log_.details, topic, {}, {}, [&](auto& detail) {
      Fixed stride = detail.amount - before;
      io_.number(stride, topic(1, before == kZero));
      io_.set(detail.amount, before += stride);
    });
  }

  UnitId party_to(auto& id, const Field& field, std::uint8_t part, const Event& event, UnitId near, Context specific) {
    if (part == Shape::kParts) {
      io_.unit(id, field.optional, about(Topic::kField, event.type, field.kind), specific);
    } else {
      io_.set(id, parts(event, near)[part]);
      io_.check_unit(id, field.optional);
    }
    return id;
  }

  /// Numbers come last, since the other fields foretell them.
  void fields(auto& event, const KnownShape& known) {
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
          io_.slice(event.details, log_.views, topic, {}, {}, [&](auto& view) { views_.whole_unit(view); });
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
  ValueCoder<Coder>& io_;
  UnitCoder<Coder>& views_;
  LogType& log_;

  std::vector<EventContext> earlier_;
  EventContext now_;
  /// Before the first event, its type is one that the format lacks.
  EventContext last_{.type = static_cast<EventType>(types_.size())};
  std::vector<std::vector<KnownShape>> shapes_{types_.size()};
  /// By a shape's hash, where the writer last found one.
  std::array<std::uint32_t, 512> hints_{};
  std::uint64_t last_shape_ = 0;
  /// For each type: its latest event, and that event's source.
  std::vector<Seq> latest_ = std::vector<Seq>(types_.size());
  std::vector<UnitId> sources_ = std::vector<UnitId>(types_.size());
  /// Of this event: what its numbers have yet to account for of its breakdown's end, and its amount once known.
  Fixed total_left_;
  Fixed amount_;
  Fixed newest_instance_;
};

}  // namespace riposte::stored
