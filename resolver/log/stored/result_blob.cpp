#include "resolver/log/stored/result_blob.hpp"

#include "resolver/log/stored/blob_fields.hpp"
#include "resolver/log/stored/blob_views.hpp"

// The bytes are a version, the engine's revision, the length of the text in four bytes, the text of every name, and an
// arithmetic code for all else.
// The layout is written once, for both directions: it walks a const result to write, and fills an empty one to read.
// docs/storage.md promises that every version stays readable, so any change, even to a clue, needs a new kVersion and
// a branch on it.
namespace riposte {
namespace {

using codec::about;
using codec::Clue;
using codec::given;
using codec::level_of;
using codec::require_intact;
using codec::Topic;
using Kind = EventField::Kind;

constexpr char kVersion = 1;
constexpr std::size_t kLengthAt = 2;
constexpr std::size_t kHeadSize = kLengthAt + 4;
static_assert(kEngineRevision < 256);

constexpr std::size_t kLastType = index_of(EventType::kCount) - 1;

/// What many events of a log have in common. Each shape is spelt once, and then goes by its number.
struct Shape {
  /// Ways to find a unit, which is spelt out when it is none of these.
  static constexpr std::uint8_t kParts = 4;

  EventType type = EventType::kCount;
  EventType cause_type = EventType::kBattleStart;
  bool cause_is_latest = false;
  bool usual_round_and_depth = false;
  std::uint8_t source_part = 0;
  std::uint8_t target_part = 0;
  /// A bit for each number that is not 0.
  std::uint8_t numbers = 0;
  /// Fills what would be padding, so that shapes compare as words.
  std::uint8_t spare = 0;
  std::array<Symbol, 4> names{};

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
  Clue subject;
  std::uint64_t buff = 0;
  std::uint64_t word = 0;
};

/// What clues may use of an event. An `Event` that is being written holds more than is stored, and so than is read.
struct Sketch {
  EventType type = EventType::kCount;
  UnitId source = UnitId::kNone;
  /// Or the first of a list.
  UnitId target = UnitId::kNone;
  Clue subject;
};

/// `ResultType` is const for writing.
template <class Coder, class ResultType>
class BlobLayout {
 public:
  BlobLayout(Coder& coder, ResultType& result) : io_(coder, result.log.names), result_(result), log_(result.log) {}

  void summary() {
    const Clue topic = about(Topic::kSummary);
    io_.count(result_.rounds, topic);
    for (auto* text : {&result_.outcome, &result_.reason, &result_.spoils}) io_.text(*text);
    io_.hex(result_.digest);
    io_.list(log_.unit_ids, topic, {}, [&](auto& id) { io_.text(id); });
    io_.limit_units(log_.unit_ids.size());
    io_.list(result_.units, topic, {}, [&](auto& unit) {
      views_.condition(unit.state);
      io_.number(unit.tally.damage_dealt, about(Topic::kTally));
      io_.number(unit.tally.damage_taken, about(Topic::kTally));
      io_.number(unit.tally.healing_done, about(Topic::kTally, 1));
      io_.count(unit.tally.kills, about(Topic::kTally, 2));
    });
  }

  void events() {
    sketches_.reserve(log_.events.size());
    io_.list(log_.events, about(Topic::kSummary), {}, [&](auto& event) {
      const auto seq = static_cast<Seq>(sketches_.size());
      const KnownShape& known = shape(event, seq);
      now_ = {.type = known.shape.type, .subject = known.subject};
      heading(event, seq, known.shape);
      fields(event, known);
      last_ = sketches_.emplace_back(now_);
      latest_[index_of(event.type)] = seq;
    });
  }

  Names take_names() { return io_.take_names(); }

 private:
  Sketch cause_of(const Event& event) const { return sketches_.empty() ? Sketch{} : sketches_[event.cause]; }

  /// A unit in an event mostly has a part in its cause. `near` is one more that is likely.
  std::array<UnitId, Shape::kParts> parts(const Event& event, UnitId near) const {
    const Sketch cause = cause_of(event);
    return {cause.source, cause.target, near, static_cast<UnitId>(index_of(last_.target) + 1)};
  }

  std::pair<std::uint16_t, std::uint32_t> usual_round_and_depth(const Event& event, Seq seq) const {
    if (seq == 0) return {0, 0};
    return {log_.events[seq - 1].round + (event.type == EventType::kRoundStart ? 1 : 0),
            log_.events[event.cause].depth + (event.type == EventType::kTrigger ? 1 : 0)};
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
    const codec::BlobFields& all = fields_[index_of(event.type)];
    for (const EventField* field : all.units_and_lists) {
      if (field->kind == Kind::kSource) shape.source_part = part_of(source = event.source, last_.target);
      if (field->kind == Kind::kTarget) shape.target_part = part_of(event.target, source);
    }
    for (std::size_t slot = 0; slot < shape.names.size(); ++slot) {
      shape.names[slot] = static_cast<Symbol>(index_of(event.names[slot]) & all.name_masks[slot]);
      shape.numbers |= unsigned{event.numbers[slot] != kZero} << slot;
    }
    shape.numbers &= all.number_slots;
    return shape;
  }

  [[gnu::noinline]] KnownShape spell_shape(Shape shape) {
    const Clue topic = about(Topic::kShape, shape.type);
    KnownShape known{.subject = given(shape.type)};
    io_.up_to(shape.cause_type, kLastType, about(Topic::kCause), given(shape.type, last_.type), given(shape.type));
    const Clue kind = given(shape.type, shape.cause_type);
    io_.count(shape.cause_is_latest, about(Topic::kShape), kind);
    io_.count(shape.usual_round_and_depth, about(Topic::kRound), kind);
    for (const EventField& field : spec_of(shape.type).fields) {
      if (field.kind == Kind::kSource) io_.up_to(shape.source_part, Shape::kParts, topic(0), kind);
      if (field.kind == Kind::kTarget) io_.up_to(shape.target_part, Shape::kParts, topic(1), kind);
      if (field.kind != Kind::kName) continue;
      const std::uint64_t name = io_.name(shape.names[field.slot], about(Topic::kName, field.slot),
                                          known.subject(last_.subject.hash), known.subject);
      if (field.slot == Event::kBuff) known.buff = name;
      if (field.slot == Event::kWord) known.word = name;
      known.subject = known.subject(name);
    }
    io_.up_to(shape.numbers, 15, topic(2), known.subject);
    known.shape = shape;
    return known;
  }

  /// Among those of its type. One that has sunk too far is spelt again, which bounds the search.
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
    constexpr std::uint64_t kTypes = kLastType + 1;
    Shape shape;
    std::uint64_t place = 0;
    if constexpr (!Coder::kReads) {
      shape = shape_of(event, seq);
      place = place_of(shape);
    }
    const std::uint64_t number =
        io_.guess((place + 1) * kTypes + index_of(shape.type), about(Topic::kType, last_.type),
                  given(last_shape_, last_.source), given(last_shape_), [&] {
                    io_.up_to(shape.type, kLastType, about(Topic::kType), last_.subject, given(last_.type));
                    std::vector<KnownShape>& alike = shapes_[index_of(shape.type)];
                    if (alike.empty() || io_.flag(place == alike.size(), about(Topic::kPlace, shape.type))) {
                      place = alike.size();
                      alike.push_back(spell_shape(shape));
                    } else {
                      place = io_.bounded(place, alike.size() - 1, about(Topic::kPlace, shape.type, 0), last_.subject);
                    }
                    return (place + 1) * kTypes + index_of(shape.type);
                  });
    require_intact(number / kTypes - 1 < shapes_[number % kTypes].size());
    last_shape_ = number;
    return shapes_[number % kTypes][number / kTypes - 1];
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
    const Clue topic = about(Topic::kStep, name);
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
    const Clue in = about(Topic::kStepIn, name, now_.target);
    const Clue out = about(Topic::kStepOut, name, now_.target);
    const Fixed last_in = io_.noted(in);
    const Int128 scaled = last_in > kZero ? Int128{before.micros} * io_.noted(out).micros / last_in.micros : 0;
    const Fixed likely{static_cast<std::int64_t>(std::clamp<Int128>(scaled, 0, Fixed::kMaxMicros))};
    if (io_.flag(abs(amount - likely) < Fixed{1'000}, topic(2, likely == kZero))) {
      io_.set(amount, likely + io_.spell(amount - likely, topic(3)));
    } else {
      io_.number(amount, topic(4), given(before.micros));
    }
    io_.note(in, before);
    io_.note(out, amount);
  }

  /// Returns the last amount.
  Fixed amounts(auto& event, Kind kind, Clue topic) {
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

  void units(auto& event, Clue topic) {
    UnitId before = UnitId::kNone;
    io_.slice(event.details, log_.details, topic, now_.subject(now_.source), now_.subject, [&](auto& detail) {
      io_.unit(detail.unit, false, topic(1), now_.subject(before, now_.source), given(before));
      if (before == UnitId::kNone) now_.target = detail.unit;
      before = detail.unit;
    });
  }

  void number(auto& event, const EventField& field, Clue topic, const KnownShape& known) {
    auto& value = event.numbers[field.slot];
    const bool is_zero = (known.shape.numbers >> field.slot & 1U) == 0;
    if (is_zero && field.slot != Event::kValue) return;
    const Clue close = now_.subject(now_.source);
    const bool is_damage = event.type == EventType::kDamage;
    if (is_damage && field.slot != Event::kValue) {
      // Its amount, what was absorbed and the overkill add up to the total.
      io_.expected(value, total_left_, topic(known.shape.numbers), close, now_.subject);
      total_left_ -= value;
      return;
    }
    if (field.slot != Event::kValue) return io_.number(value, topic, close, now_.subject);

    const bool is_instance = field.name == "instance";
    const UnitId holder = now_.target != UnitId::kNone ? now_.target : now_.source;
    const Clue key =
        is_instance ? about(Topic::kInstance, holder, known.buff) : level_of(holder, is_damage ? 0 : known.word);
    const Fixed amount = is_instance ? kZero : amount_;
    if (event.type == EventType::kBuffAdded && io_.flag(value == newest_instance_ + kOne, topic(1))) {
      io_.set(value, newest_instance_ + kOne);
    } else if (!is_zero) {
      io_.expected(value, io_.noted(key) + (is_damage ? -amount : amount), topic, close, now_.subject);
    }
    if (is_instance) newest_instance_ = std::max(newest_instance_, value);
    io_.note(key, value);
  }

  void cells(auto& event, Clue topic) {
    Fixed before;
    io_.slice(event.details, log_.details, topic, {}, {}, [&](auto& detail) {
      Fixed stride = detail.amount - before;
      io_.number(stride, topic(1, before == kZero));
      io_.set(detail.amount, before += stride);
    });
  }

  UnitId party_to(auto& id, const EventField& field, std::uint8_t part, const Event& event, UnitId near, Clue close) {
    if (part == Shape::kParts) {
      io_.unit(id, field.optional, about(Topic::kField, event.type, field.kind), close);
    } else {
      io_.set(id, parts(event, near)[part]);
      io_.check_unit(id, field.optional);
    }
    return id;
  }

  /// Numbers come last, since the other fields foretell them.
  void fields(auto& event, const KnownShape& known) {
    const codec::BlobFields& all = fields_[index_of(event.type)];
    const Clue topic = about(Topic::kField, event.type);
    for (const EventField* each : all.units_and_lists) {
      const EventField& field = *each;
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
        case Kind::kCells: cells(event, topic); break;
        case Kind::kBreakdown:
        case Kind::kAmounts: total_left_ = round(amounts(event, field.kind, topic)); break;
        case Kind::kViews:
          io_.slice(event.details, log_.views, topic, {}, {}, [&](auto& view) { views_.whole_unit(view); });
          break;
        default: break;
      }
    }
    amount_ = kZero;
    for (const EventField* field : all.numbers) {
      number(event, *field, topic(Topic::kField, field->slot), known);
      if (field->slot == Event::kAmount) amount_ = event.amount();
    }
  }

  const std::span<const codec::BlobFields> fields_ = codec::blob_fields();
  codec::BlobValues<Coder> io_;
  codec::BlobViews<Coder> views_{io_};
  ResultType& result_;
  decltype((result_.log)) log_;

  std::vector<Sketch> sketches_;
  Sketch now_;
  Sketch last_;
  std::array<std::vector<KnownShape>, kLastType + 1> shapes_;
  /// By a shape's hash, where the writer last found one.
  std::array<std::uint32_t, 512> hints_{};
  std::uint64_t last_shape_ = 0;
  /// For each type: its latest event, and that event's source.
  std::array<Seq, index_of(EventType::kCount)> latest_{};
  std::array<UnitId, index_of(EventType::kCount)> sources_{};
  /// Of this event: what its numbers have yet to account for of its breakdown's end, and its amount once known.
  Fixed total_left_;
  Fixed amount_;
  Fixed newest_instance_;
};

Result decode(std::string_view bytes, bool with_events) {
  require_intact(!bytes.empty());
  if (bytes.front() != kVersion) {
    throw DamagedBlob("the stored log has format " + std::to_string(static_cast<unsigned char>(bytes.front())) +
                      ", which this release can't read");
  }
  const std::size_t divide = compressible_size(bytes);
  require_intact(divide < bytes.size());
  codec::RangeDecoder coder{bytes.substr(kHeadSize, divide - kHeadSize), bytes.substr(divide)};
  Result result{.engine = static_cast<unsigned char>(bytes[1])};
  BlobLayout layout{coder, result};
  layout.summary();
  if (with_events) {
    layout.events();
    require_intact(coder.at_end() && !result.log.events.empty());
  }
  result.log.names = layout.take_names();
  return result;
}

}  // namespace

std::string encode_result(const Result& result) {
  codec::RangeEncoder coder;
  BlobLayout layout{coder, result};
  layout.summary();
  layout.events();
  std::string bytes{kVersion, static_cast<char>(result.engine)};
  for (std::size_t i = 0; kLengthAt + i < kHeadSize; ++i)
    bytes += static_cast<char>(coder.all_text().size() >> (8 * i));
  return bytes.append(coder.all_text()).append(coder.finish());
}

std::size_t compressible_size(std::string_view bytes) {
  if (bytes.size() < kHeadSize) return bytes.size();
  std::size_t text_size = 0;
  for (std::size_t i = kHeadSize - 1; i >= kLengthAt; --i)
    text_size = text_size << 8U | static_cast<unsigned char>(bytes[i]);
  return kHeadSize + std::min(text_size, bytes.size() - kHeadSize);
}

Result decode_summary(std::string_view bytes) { return decode(bytes, false); }

Result decode_result(std::string_view bytes) { return decode(bytes, true); }

}  // namespace riposte
