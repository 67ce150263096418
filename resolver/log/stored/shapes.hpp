#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "resolver/log/stored/unit_coder.hpp"

namespace riposte::stored {

/// How an event stands to those before it, and which of its numbers are not 0. It is coded as one number.
struct Manner {
  /// Ways to find a unit, which is coded apart when it is none of these.
  static constexpr unsigned kParts = 4;
  static constexpr unsigned kBits = 20;
  static_assert(std::tuple_size_v<decltype(Event::numbers)> == 4);

  std::uint32_t bits = 0;

  static Manner of(EventType cause_type, bool cause_is_latest, bool has_usual_round_and_depth, unsigned source_part,
                   unsigned target_part, unsigned numbers) {
    return {static_cast<std::uint32_t>(cause_type) << 12U | unsigned{cause_is_latest} << 11U |
            unsigned{has_usual_round_and_depth} << 10U | source_part << 7U | target_part << 4U | numbers};
  }

  std::size_t cause_type() const { return bits >> 12U; }
  bool cause_is_latest() const { return (bits >> 11U & 1U) != 0; }
  bool has_usual_round_and_depth() const { return (bits >> 10U & 1U) != 0; }
  unsigned source_part() const { return bits >> 7U & 7U; }
  unsigned target_part() const { return bits >> 4U & 7U; }
  unsigned numbers() const { return bits & 15U; }
};

/// `Event::names`, which compare and hash faster so.
using NameWords = std::array<std::uint64_t, 2>;

/// What many events of a log have in common: all but their units and their numbers.
struct Shape {
  EventType type{};
  Manner manner;
  NameWords names{};
  /// Of a breakdown or a duration. Only their names count.
  std::span<const Detail> steps;
};

struct Step {
  Symbol name = Symbol::kNone;
  Context context;
};

/// A shape that has been coded, with all that follows from it, so that no event need work that out again.
struct KnownShape {
  EventType type{};
  Manner manner;
  decltype(Event::names) names{};
  std::vector<Step> steps;
  const Type* fields = nullptr;
  /// Its type and names. Unlike symbols, contexts are the same in both directions.
  Context subject;
  /// The buff, resource or variable that its `Event::kValue` is about.
  std::uint64_t value_name = 0;
  bool value_is_instance = false;
  /// One more than the number of the shape of its type before it.
  std::uint16_t older = 0;

  /// Guesses, from its latest event.
  std::uint16_t next_shape = 0;
  std::uint32_t list_size = 1;
  Fixed step;
  decltype(Event::numbers) numbers{};

  bool has_names_of(const Shape& shape) const {
    const auto [low, high] = std::bit_cast<NameWords>(names);
    return type == shape.type && low == shape.names[0] && high == shape.names[1] &&
           std::ranges::equal(steps, shape.steps, {}, &Step::name, &Detail::name);
  }
};

/// A log's shapes. Each is coded in full once, and then goes by its number.
template <class Coder>
class Shapes {
 public:
  Shapes(ValueCoder<Coder>& io, const Format& format) : io_(io), types_(format.types) { known_.reserve(128); }

  /// Writes `shape`, or reads one. `last_source` is that of the event before. The result is good until the next call.
  KnownShape& next(const Shape& shape, UnitId last_source) {
    if (rarely(count_ == kMost)) {
      known_.clear();
      places_ = {};
      newest_ = {};
      last_ = count_ = 0;
    }
    const std::size_t number = Coder::kReads ? 0 : number_of(shape);
    std::uint16_t& after_source = guesses_[(last_ * 37 + index_of(last_source)) % guesses_.size()];
    std::uint16_t& after_any = count_ == 0 ? after_source : known_[last_].next_shape;
    last_ = io_.unless(after_source != 0 ? after_source : after_any, number, std::bit_width(count_ | 1U));
    after_source = after_any = static_cast<std::uint16_t>(last_);
    if (rarely(last_ >= count_)) {
      require_intact(last_ == count_++);
      add(shape);
    }
    return known_[last_];
  }

 private:
  /// Then they start again, which bounds the memory and the search.
  static constexpr std::size_t kMost = 1'024;
  static constexpr unsigned kPlaceBits = 11;
  static constexpr std::size_t kFurthestModel = 15;

  /// A new shape gets the next.
  std::size_t number_of(const Shape& shape) {
    // The manner is known last.
    Context key = given(shape.names[0], shape.names[1]);
    for (const Detail& step : shape.steps) key = key(step.name);
    key = key(index_of(shape.type) << Manner::kBits | shape.manner.bits);
    for (std::size_t place = key.hash >> (64 - kPlaceBits);; place = (place + 1) % places_.size()) {
      if (places_[place] == 0) return (places_[place] = static_cast<std::uint16_t>(count_ + 1)) - 1U;
      const KnownShape& known = known_[places_[place] - 1];
      if (known.manner.bits == shape.manner.bits && known.has_names_of(shape)) return places_[place] - 1U;
    }
  }

  /// Many have the names of a recent one, in another manner.
  [[gnu::noinline]] void add(Shape shape) {
    const std::uint64_t type = io_.direct_bits(index_of(shape.type), std::bit_width(types_.size() - 1));
    require_intact(type < types_.size());
    std::size_t model = newest_[type];
    Manner usual = model == 0 ? Manner{} : known_[model - 1].manner;
    std::uint64_t back = 0;
    for (; !Coder::kReads && model != 0 && !known_[model - 1].has_names_of(shape); ++back)
      model = back < kFurthestModel ? known_[model - 1].older : 0;
    if (io_.flag(model != 0, {})) {
      back = io_.direct_bits(back, std::bit_width(kFurthestModel));
      for (; Coder::kReads && model != 0 && back > 0; --back) model = known_[model - 1].older;
      require_intact(model != 0);
      known_.push_back(known_[model - 1]);
    } else {
      known_.push_back(named(type, shape));
    }
    KnownShape& known = known_.back();
    known.older = std::exchange(newest_[type], static_cast<std::uint16_t>(known_.size()));
    // The rest changes more often than the cause does.
    constexpr unsigned kRest = 10;
    const std::uint64_t cause = io_.unless(usual.bits >> kRest, shape.manner.bits >> kRest, Manner::kBits - kRest);
    const std::uint64_t rest = io_.unless(usual.bits % (1U << kRest), shape.manner.bits % (1U << kRest), kRest);
    known.manner = usual = {static_cast<std::uint32_t>(cause << kRest | rest)};
    require_intact(usual.cause_type() < types_.size() && (usual.numbers() & ~known.fields->number_slots) == 0 &&
                   std::max(usual.source_part(), usual.target_part()) <= Manner::kParts);
  }

  KnownShape named(std::size_t type, const Shape& shape) {
    KnownShape known{.type = static_cast<EventType>(type),
                     .names = std::bit_cast<decltype(Event::names)>(shape.names),
                     .fields = &types_[type]};
    known.subject = given(type);
    std::array<std::uint64_t, std::tuple_size_v<decltype(Event::names)>> names{};
    for (std::size_t slot = 0; slot < names.size(); ++slot) {
      if (known.fields->name_masks[slot] == 0) continue;
      names[slot] = io_.name(known.names[slot], about(Topic::kName, slot), known.subject, given(last_names_[slot]));
      if (names[slot] != 0) last_names_[slot] = names[slot];
      known.subject = known.subject(names[slot]);
    }
    known.value_is_instance = std::ranges::count(known.fields->numbers, "instance", &Field::name) > 0;
    if (known.type != EventType::kDamage)
      known.value_name = names[known.value_is_instance ? Event::kBuff : Event::kWord];
    if (!known.fields->has_steps) return known;
    const std::uint64_t count = io_.literal(shape.steps.size(), {});
    known.steps.reserve(shape.steps.size());
    for (std::uint64_t i = 0, name = 0; i < count; ++i) {
      Step& step = known.steps.emplace_back(Step{Coder::kReads ? Symbol::kNone : shape.steps[i].name});
      name = io_.name(step.name, about(Topic::kStep), given(type, names[Event::kWord], name), given(name));
      step.context = about(Topic::kStep, name);
    }
    return known;
  }

  ValueCoder<Coder>& io_;
  const std::span<const Type> types_;
  std::vector<KnownShape> known_;
  /// Its size, without a division.
  std::size_t count_ = 0;
  std::size_t last_ = 0;
  /// The writer's hash table: one more than a shape's number.
  std::array<std::uint16_t, std::size_t{1} << kPlaceBits> places_{};
  /// What came after a shape and a source.
  std::array<std::uint16_t, 1'024> guesses_{};
  /// By type, one more than the number of its newest shape.
  std::array<std::uint16_t, 256> newest_{};
  std::array<std::uint64_t, std::tuple_size_v<decltype(Event::names)>> last_names_{};
};

}  // namespace riposte::stored
