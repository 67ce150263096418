#include "resolver/log/result_writer.hpp"

#include "resolver/log/event_types.hpp"
#include "resolver/log/text_buffer.hpp"

namespace riposte {
namespace {

using namespace std::string_view_literals;
using Kind = EventField::Kind;

/// Writes what a view's `describe` gives. Each item is followed by a comma, and the last one's is taken back.
class ViewWriter {
 public:
  ViewWriter(std::string& text, Spellings& quoted) : out_(text, 512), quoted_(quoted) {}

  /// The keys are the engine's own, and need no escapes.
  [[gnu::always_inline]] void always(std::string_view key, const auto& value) {
    out_ << '"' << key << R"(":)"sv;
    write(value);
    out_ << ',';
  }
  [[gnu::always_inline]] void when(bool shown, std::string_view key, const auto& value) {
    if (shown) always(key, value);
  }

  void write_members(const auto& view) {
    view.describe(*this);
    out_.drop(',');
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      out_ << Fixed::from_whole(value);
    } else {
      out_ << '{';
      write_members(value);
      out_ << '}';
    }
  }
  void write(bool holds) { out_ << (holds ? "true"sv : "false"sv); }
  void write(std::true_type /*flag*/) { write(true); }
  void write(Fixed number) { out_ << number; }
  void write(Symbol name) { out_ << quoted_[name]; }
  void write(UnitId unit) { out_ << quoted_[unit]; }
  void write(InstanceId instance) { write(index_of(instance)); }
  void write(GridCell cell) { out_ << '[' << Fixed::from_whole(cell.x) << ',' << Fixed::from_whole(cell.y) << ']'; }
  void write(const OneOf<Symbol>& word) { write(word.text); }
  void write(const OneOf<std::string_view>& word) { out_ << '"' << word.text << '"'; }
  template <class Item, class Member>
  void write(const ArrayOf<Item, Member>& array) {
    write_all(array.items, "[]", [&](const Item& item) { write(std::invoke(array.member, item)); });
  }
  template <class Item, class Member>
  void write(const ByName<Item, Member>& object) {
    write_all(object.items, "{}", [&](const Item& item) {
      out_ << quoted_[item.*object.name] << ':';
      write(std::invoke(object.member, item));
    });
  }

 private:
  void write_all(const auto& items, std::string_view brackets, const auto& write_one) {
    out_ << brackets[0];
    for (const auto& item : items) {
      write_one(item);
      out_ << ',';
    }
    out_.drop(',');
    out_ << brackets[1];
  }

  TextBuffer out_;
  Spellings& quoted_;
};

void write_view(JsonWriter& out, const Log& log, const auto& view) {
  Spellings quoted{log, append_json_string};
  ViewWriter{out.begin_raw(), quoted}.write(view);
}

[[gnu::noinline]] std::string views_json(std::span<const UnitView> views, Spellings& quoted) {
  std::string text = "[";
  for (const UnitView& view : views) ViewWriter{text.append(&view != views.data() ? "," : ""), quoted}.write(view);
  text += ']';
  return text;
}

/// The fixed text of one type of event.
struct EventText {
  Snippet type;
  std::vector<std::pair<const EventField*, Snippet>> keys;
};

std::vector<EventText> make_event_texts() {
  std::vector<EventText> texts;
  for (const EventSpec& spec : event_specs()) {
    EventText& text = texts.emplace_back(EventText{Snippet{R"(,"type":")" + std::string(spec.name) + '"'}});
    for (const EventField& field : spec.fields) text.keys.emplace_back(&field, ",\"" + std::string(field.name) + "\":");
  }
  return texts;
}

[[gnu::noinline]] std::span<const EventText> event_texts() {
  static const std::vector<EventText> texts = make_event_texts();
  return texts;
}

/// Events are most of an answer, so this skips JsonWriter and escapes each name only once.
class EventWriter {
 public:
  EventWriter(const Log& log, TextBuffer& out, Spellings& quoted) : log_(log), out_(out), quoted_(quoted) {}

  void write(const Event& event, Seq seq) {
    const EventText& text = texts_[index_of(event.type)];
    out_ << R"({"seq":)"sv << seq << R"(,"round":)"sv << std::uint32_t{event.round} << text.type;
    if (seq > 0) out_ << R"(,"cause":)"sv << event.cause;
    if (event.depth > 0) out_ << R"(,"depth":)"sv << event.depth;
    for (const auto& [field, key] : text.keys) {
      if (!is_shown(*field, event)) continue;
      out_ << key;
      write(event, *field);
    }
    out_ << '}';
  }

 private:
  void write(const Event& event, const EventField& field) {
    switch (field.kind) {
      case Kind::kSource: out_ << quoted_[event.source]; return;
      case Kind::kTarget: out_ << quoted_[event.target]; return;
      case Kind::kName: out_ << quoted_[event.names[field.slot]]; return;
      case Kind::kFlag: out_ << "true"sv; return;
      case Kind::kNumber: out_ << event.numbers[field.slot]; return;
      case Kind::kCell: return write_packed_cell(event.numbers[field.slot]);
      case Kind::kCells:
        return write_details(event, "[]", [&](const Detail& detail) { write_packed_cell(detail.amount); });
      case Kind::kNumbers: return write_details(event, "[]", [&](const Detail& detail) { out_ << detail.amount; });
      case Kind::kViews: out_ << views_json(log_.views_of(event), quoted_); return;
      case Kind::kUnits: return write_details(event, "[]", [&](const Detail& detail) { out_ << quoted_[detail.unit]; });
      case Kind::kAmounts:
        return write_details(event, "{}",
                             [&](const Detail& detail) { out_ << quoted_[detail.name] << ':' << detail.amount; });
      case Kind::kBreakdown:
        return write_details(event, "[]", [&](const Detail& detail) {
          out_ << R"({"name":)"sv << quoted_[detail.name] << R"(,"amount":)"sv << detail.amount << '}';
        });
    }
  }

  void write_packed_cell(Fixed packed) {
    const GridCell cell = GridCell::unpack(packed);
    out_ << '[' << Fixed::from_whole(cell.x) << ',' << Fixed::from_whole(cell.y) << ']';
  }

  void write_details(const Event& event, std::string_view brackets, const auto& write_one) {
    out_ << brackets[0];
    const std::span<const Detail> details = log_.details_of(event);
    for (const Detail& detail : details) {
      if (&detail != details.data()) out_ << ',';
      write_one(detail);
    }
    out_ << brackets[1];
  }

  const std::span<const EventText> texts_ = event_texts();
  const Log& log_;
  TextBuffer& out_;
  Spellings& quoted_;
};

/// With commas between them. `offset` is added to each one's place.
[[gnu::flatten]] void append_events(std::string& text, const Log& log, std::size_t first, std::size_t end,
                                    Seq offset = 0) {
  Spellings quoted{log, append_json_string};
  TextBuffer out{text, (end - first) * 176};
  EventWriter writer{log, out, quoted};
  for (std::size_t seq = first; seq < end; ++seq) {
    if (seq > first) out << ',';
    writer.write(log.events[seq], static_cast<Seq>(seq) + offset);
  }
}

}  // namespace

void write_cell(JsonWriter& out, GridCell cell) { out.begin_array().value(cell.x).value(cell.y).end_array(); }

void write_unit_members(JsonWriter& out, const Log& log, const UnitView& view) {
  Spellings quoted{log, append_json_string};
  ViewWriter{out.begin_raw(), quoted}.write_members(view);
}

void write_unit(JsonWriter& out, const Log& log, const UnitView& view) { write_view(out, log, view); }

void write_buff(JsonWriter& out, const Log& log, const BuffView& view) { write_view(out, log, view); }

void write_unit_results(JsonWriter& out, const Result& result) {
  write_view(out, result.log, ArrayOf{result.units, std::identity{}});
}

void write_summary(JsonWriter& out, const Result& result) {
  out.member("outcome", result.outcome).member("reason", result.reason).member("rounds", result.rounds);
  write_unit_results(out.key("units"), result);
  if (result.spoils.size() > 2) out.begin_raw().append(result.spoils, 1, result.spoils.size() - 2);
  result.digest.empty() ? out.key("digest").null() : out.member("digest", result.digest);
}

void write_events(JsonWriter& out, const Log& log, std::size_t first) {
  std::string& text = out.begin_raw();
  append_events(text += '[', log, std::min(first, log.events.size()), log.events.size());
  text += ']';
}

void append_events(std::string& text, const LogPart& part, std::size_t first) {
  const std::size_t size = part.log.events.size();
  if (first >= part.first + size) return;
  if (first < part.first) text += ',';
  append_events(text, part.log, first - std::min<std::size_t>(first, part.first), size, part.first);
}

void write_event(JsonWriter& out, const Log& log, Seq seq) { append_events(out.begin_raw(), log, seq, seq + 1); }

}  // namespace riposte
