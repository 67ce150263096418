#include "resolver/log/result_writer.hpp"

#include "resolver/log/event_types.hpp"
#include "resolver/log/text_buffer.hpp"

namespace riposte {
namespace {

using namespace std::string_view_literals;
using Kind = EventField::Kind;

/// Writes what a view's `describe` gives.
class ViewWriter {
 public:
  ViewWriter(JsonWriter& out, const Log& log) : out_(out), log_(log) {}

  void always(std::string_view key, const auto& value) {
    out_.key(key);
    write(value);
  }
  void when(bool shown, std::string_view key, const auto& value) {
    if (shown) always(key, value);
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (requires { value.describe(*this); }) {
      out_.begin_object();
      value.describe(*this);
      out_.end_object();
    } else {
      out_.value(value);
    }
  }
  void write(Symbol name) { out_.value(log_.names[name]); }
  void write(UnitId unit) { out_.value(log_.unit_ids[unit]); }
  void write(InstanceId instance) { out_.value(index_of(instance)); }
  void write(GridCell cell) { write_cell(out_, cell); }
  void write(std::true_type /*flag*/) { out_.value(true); }
  template <class Text>
  void write(const OneOf<Text>& word) {
    write(word.text);
  }
  template <class Item, class Member>
  void write(const ArrayOf<Item, Member>& array) {
    out_.begin_array();
    for (const Item& item : array.items) write(std::invoke(array.member, item));
    out_.end_array();
  }
  template <class Item, class Member>
  void write(const ByName<Item, Member>& object) {
    out_.begin_object();
    for (const Item& item : object.items) always(log_.names[item.*object.name], std::invoke(object.member, item));
    out_.end_object();
  }

 private:
  JsonWriter& out_;
  const Log& log_;
};

[[gnu::noinline]] std::string views_json(const Log& log, std::span<const UnitView> views) {
  JsonWriter out;
  out.begin_array();
  for (const UnitView& view : views) write_unit(out, log, view);
  return out.end_array().take();
}

/// The fixed text of one type of event.
struct EventText {
  Snippet type;
  std::vector<std::pair<const EventField*, Snippet>> keys;
};

[[gnu::noinline]] std::vector<EventText> make_event_texts() {
  std::vector<EventText> texts;
  for (const EventSpec& spec : event_specs()) {
    EventText& text = texts.emplace_back();
    text.type = Snippet{R"(,"type":")" + std::string(spec.name) + '"'};
    for (const EventField& field : spec.fields) text.keys.emplace_back(&field, ",\"" + std::string(field.name) + "\":");
  }
  return texts;
}

/// Events are most of an answer, so this skips JsonWriter and escapes each name only once.
class EventWriter {
 public:
  EventWriter(const Log& log, std::string& text, std::size_t count)
      : log_(log), out_(text, count * 160), quoted_(log, append_json_string) {}

  [[gnu::flatten]] void write(Seq seq) {
    static const std::vector<EventText> texts = make_event_texts();
    const Event& event = log_.events[seq];
    const EventText& text = texts[index_of(event.type)];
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

  void write_from(Seq first) {
    out_ << '[';
    for (Seq seq = first; seq < log_.events.size(); ++seq) {
      if (seq > first) out_ << ',';
      write(seq);
    }
    out_ << ']';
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
      case Kind::kViews: out_ << views_json(log_, log_.views_of(event)); return;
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

  const Log& log_;
  TextBuffer out_;
  Spellings quoted_;
};

}  // namespace

void write_cell(JsonWriter& out, GridCell cell) { out.begin_array().value(cell.x).value(cell.y).end_array(); }

void write_unit_members(JsonWriter& out, const Log& log, const UnitView& view) {
  ViewWriter writer{out, log};
  view.describe(writer);
}

void write_unit(JsonWriter& out, const Log& log, const UnitView& view) { ViewWriter{out, log}.write(view); }

void write_buff(JsonWriter& out, const Log& log, const BuffView& view) { ViewWriter{out, log}.write(view); }

void write_unit_results(JsonWriter& out, const Result& result) {
  ViewWriter{out, result.log}.write(ArrayOf{result.units, std::identity{}});
}

void write_summary(JsonWriter& out, const Result& result) {
  out.member("outcome", result.outcome).member("reason", result.reason).member("rounds", result.rounds);
  write_unit_results(out.key("units"), result);
  if (result.spoils.size() > 2) out.begin_raw().append(result.spoils, 1, result.spoils.size() - 2);
  out.member("digest", result.digest);
}

void write_events(JsonWriter& out, const Log& log, std::size_t first) {
  first = std::min(first, log.events.size());
  EventWriter{log, out.begin_raw(), log.events.size() - first}.write_from(static_cast<Seq>(first));
}

void write_event(JsonWriter& out, const Log& log, Seq seq) { EventWriter{log, out.begin_raw(), 1}.write(seq); }

}  // namespace riposte
