#include "resolver/log/stored/result_blob.hpp"

#include "resolver/log/stored/event_coder.hpp"
#include "resolver/log/stored/range_events.hpp"

// The bytes are the number of a format, the engine's revision, the length of the text in four bytes, the text of every
// name, and a code for all else. The first byte's high bit tells a code of plain bits from the range code of 0.1.0.
// The layout is written once, for both directions: it walks a const result to write, and fills an empty one to read.
// Only the events of the range code have a layout of their own.
// Every format stays readable, so any change to the layout, even to a context, needs a new format and a branch on it.
namespace riposte {
namespace {

using stored::about;
using stored::Format;
using stored::require_intact;
using stored::Topic;

constexpr unsigned kPlainBits = 0x80;
constexpr std::size_t kLengthAt = 2;
constexpr std::size_t kHeadSize = kLengthAt + 4;

template <class Coder>
using EventsIn = std::conditional_t<std::is_same_v<Coder, stored::RangeDecoder>, stored::range::EventReader,
                                    stored::EventCoder<Coder>>;

/// `ResultType` is const for writing.
template <class Coder, class ResultType>
class ResultCoder {
 public:
  ResultCoder(Coder& coder, const Format& format, ResultType& result)
      : io_(coder, result.log.names), format_(format), result_(result) {}

  void summary() {
    const stored::Context topic = about(Topic::kSummary);
    io_.count(result_.rounds, topic);
    for (auto* text : {&result_.outcome, &result_.reason, &result_.spoils}) io_.text(*text);
    io_.hex(result_.digest);
    io_.list(result_.log.unit_ids, topic, {}, [&](auto& id) { io_.text(id); });
    io_.limit_units(result_.log.unit_ids.size());
    io_.list(result_.units, topic, {}, [&](auto& unit) { units_.result(unit); });
  }

  /// Goes on to the last event, or until `enough()`. Another call goes on from there.
  void events(const auto& enough) {
    auto& events = result_.log.events;
    if (!events_) {
      events_.emplace(io_, units_, format_, result_.log);
      event_count_ = io_.length(events.size(), about(Topic::kSummary));
    }
    for (; events_done_ < event_count_ && !enough(); ++events_done_) {
      if constexpr (Coder::kReads) {
        events_->next(events.emplace_back());
      } else {
        events_->next(events[events_done_]);
      }
    }
  }

  std::size_t events_done() const { return events_done_; }
  std::size_t event_count() const { return event_count_; }
  Names names_so_far() const { return io_.names_so_far(); }

  Names take_names() { return io_.take_names(); }

 private:
  stored::ValueCoder<Coder> io_;
  const Format& format_;
  stored::UnitCoder<Coder> units_{io_, format_};
  ResultType& result_;
  std::optional<EventsIn<Coder>> events_;
  std::size_t event_count_ = 0;
  std::size_t events_done_ = 0;
};

const Format& format_numbered(std::size_t number) {
  if (number == 0 || number > stored::formats().size()) {
    throw DamagedBlob("the stored log has format " + std::to_string(number) + ", which this release can't read");
  }
  return stored::formats()[number - 1];
}

const Format& format_of(std::string_view bytes) {
  require_intact(!bytes.empty());
  return format_numbered(static_cast<unsigned char>(bytes.front()) & ~kPlainBits);
}

bool is_range_coded(std::string_view bytes) {
  return !bytes.empty() && (static_cast<unsigned char>(bytes.front()) & kPlainBits) == 0;
}

bool has_every_type(const Format& format, const Log& log) {
  return format.types.size() >= index_of(EventType::kCount) ||
         std::ranges::all_of(log.events, [&](const Event& event) { return format.has(event.type); });
}

std::string encode(const Result& result, const Format& format) {
  stored::BitWriter encoder;
  ResultCoder coder{encoder, format, result};
  coder.summary();
  coder.events([] { return false; });
  std::string bytes{static_cast<char>(kPlainBits + format.number), static_cast<char>(result.engine)};
  for (std::size_t i = 0; kLengthAt + i < kHeadSize; ++i) bytes += static_cast<char>(encoder.text_size() >> (8 * i));
  encoder.append_to(bytes);
  return bytes;
}

/// Each unit's level is the one that the events last show.
void take_levels_from_events(Result& result) {
  for (const UnitView& view : result.log.views) {
    require_intact(index_of(view.unit) < result.units.size());
    result.units[index_of(view.unit)].state.level = view.level;
  }
}

template <class Decoder>
Decoder decoder_of(std::string_view bytes) {
  const std::size_t divide = compressible_size(bytes);
  require_intact(divide < bytes.size());
  return {bytes.substr(kHeadSize, divide - kHeadSize), bytes.substr(divide)};
}

template <class Decoder>
class PartReader {
 public:
  explicit PartReader(std::string bytes) : bytes_(std::move(bytes)) { coder_.summary(); }

  std::optional<LogPart> next() {
    constexpr std::size_t kEntries = 2'048;
    Log& log = result_.log;
    const auto first = static_cast<Seq>(coder_.events_done());
    coder_.events([&] {
      return log.events.size() + log.details.size() + log.views.size() >= kEntries &&
             log.events.back().type != EventType::kTurnEnd && log.events.back().type != EventType::kRoundEnd;
    });
    if (log.events.empty()) return std::nullopt;
    return LogPart{.log = {std::exchange(log.events, {}), std::exchange(log.details, {}), std::exchange(log.views, {}),
                           coder_.names_so_far(), log.unit_ids},
                   .first = first,
                   .whole_size = static_cast<Seq>(coder_.event_count())};
  }

 private:
  std::string bytes_;
  Decoder decoder_ = decoder_of<Decoder>(bytes_);
  Result result_;
  ResultCoder<Decoder, Result> coder_{decoder_, format_of(bytes_), result_};
};

template <class Decoder>
LogParts parts_with(std::string bytes) {
  return [reader = std::make_shared<PartReader<Decoder>>(std::move(bytes))] { return reader->next(); };
}

template <class Decoder>
Result decode_with(std::string_view bytes, bool with_events) {
  const Format& format = format_of(bytes);
  auto decoder = decoder_of<Decoder>(bytes);
  Result result{.engine = static_cast<unsigned char>(bytes[1]), .stored_format = format.number};
  Log& log = result.log;
  ResultCoder coder{decoder, format, result};
  coder.summary();
  if (with_events) {
    coder.events([] { return false; });
    require_intact(decoder.at_end() && !log.events.empty());
  } else if (!format.has_levels_in_summary()) {
    // Units are shown as they join, in order. Only a game master changes a level, and those battles are not stored.
    coder.events([&] { return !log.views.empty() && index_of(log.views.back().unit) + 1 == result.units.size(); });
  }
  if (!format.has_levels_in_summary()) take_levels_from_events(result);
  if (!with_events) log = {.unit_ids = std::move(log.unit_ids)};
  log.names = coder.take_names();
  return result;
}

Result decode(std::string_view bytes, bool with_events) {
  return is_range_coded(bytes) ? decode_with<stored::RangeDecoder>(bytes, with_events)
                               : decode_with<stored::BitReader>(bytes, with_events);
}

void clear_field(Event& event, const stored::Field& field) {
  switch (field.kind) {
    case EventField::Kind::kSource: event.source = UnitId::kNone; break;
    case EventField::Kind::kTarget: event.target = UnitId::kNone; break;
    case EventField::Kind::kName: event.names[field.slot] = Symbol::kNone; break;
    case EventField::Kind::kNumber:
    case EventField::Kind::kFlag:
    case EventField::Kind::kCell: event.numbers[field.slot] = kZero; break;
    default: event.details = {};
  }
}

}  // namespace

std::string encode_result(const Result& result) {
  const Format& format = format_numbered(result.stored_format.value_or(stored::formats().size()));
  if (!has_every_type(format, result.log)) {
    throw std::logic_error("a type of event is missing from resolver/log/stored/formats.cpp");
  }
  return encode(result, format);
}

bool is_stored_as(const Result& result, std::string_view bytes) {
  const Format& format = format_of(bytes);
  if (!has_every_type(format, result.log)) return false;
  return encode(result, format) == (is_range_coded(bytes) ? encode(decode_result(bytes), format) : bytes);
}

void clear_fields_after(int format, Log& log) {
  for (Event& event : log.events) {
    const stored::Type& type = stored::formats().back().types[index_of(event.type)];
    for (const stored::Field& field : type.fields) {
      if (type.since <= format && field.since > format) clear_field(event, field);
    }
  }
}

std::size_t compressible_size(std::string_view bytes) {
  if (bytes.size() < kHeadSize) return bytes.size();
  std::size_t text_size = 0;
  for (std::size_t i = kHeadSize - 1; i >= kLengthAt; --i)
    text_size = text_size << 8U | static_cast<unsigned char>(bytes[i]);
  return kHeadSize + std::min(text_size, bytes.size() - kHeadSize);
}

LogParts decode_in_parts(std::string bytes) {
  return is_range_coded(bytes) ? parts_with<stored::RangeDecoder>(std::move(bytes))
                               : parts_with<stored::BitReader>(std::move(bytes));
}

Result decode_summary(std::string_view bytes) { return decode(bytes, false); }

Result decode_result(std::string_view bytes) { return decode(bytes, true); }

}  // namespace riposte
