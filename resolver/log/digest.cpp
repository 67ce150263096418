#include "resolver/log/digest.hpp"

#include <algorithm>

#include "resolver/core/sha256.hpp"
#include "resolver/log/event_types.hpp"
#include "resolver/log/text_buffer.hpp"

namespace riposte {
namespace {

using Kind = EventField::Kind;

void append_counted(std::string& out, std::string_view text) { ((out += std::to_string(text.size())) += ':') += text; }

std::vector<Snippet> make_type_names() {
  std::vector<Snippet> names;
  for (const EventSpec& spec : event_specs()) names.emplace_back(' ' + std::string(spec.name));
  return names;
}

[[gnu::noinline]] std::span<const Snippet> type_names() {
  static const std::vector<Snippet> names = make_type_names();
  return names;
}

class DigestLines {
 public:
  DigestLines(const Log& log, TextBuffer& out, Spellings& counted) : log_(log), out_(out), counted_(counted) {}

  void add(const Event& event) {
    out_ << std::uint32_t{event.round} << ' ' << event.cause << type_names_[index_of(event.type)];
    for (const EventField& field : specs_[index_of(event.type)].fields) {
      if (!field.digested) continue;
      out_ << ' ';
      if (is_shown(field, event)) add(event, field);
    }
    out_ << '\n';
  }

 private:
  void add(const Event& event, const EventField& field) {
    switch (field.kind) {
      case Kind::kSource: return add(event.source);
      case Kind::kTarget: return add(event.target);
      case Kind::kName: return add(event.names[field.slot]);
      case Kind::kFlag:
      case Kind::kNumber: out_ << event.numbers[field.slot]; return;
      case Kind::kCell: return add(GridCell::unpack(event.numbers[field.slot]));
      case Kind::kCells:
        for (const Detail& detail : log_.details_of(event)) add(GridCell::unpack(detail.amount));
        return;
      case Kind::kNumbers:
        for (const Detail& detail : log_.details_of(event)) out_ << detail.amount << ';';
        return;
      case Kind::kUnits:
        for (const Detail& detail : log_.details_of(event)) {
          add(detail.unit);
          out_ << ';';
        }
        return;
      case Kind::kBreakdown:
      case Kind::kAmounts:
        for (const Detail& detail : log_.details_of(event)) {
          add(detail.name);
          out_ << ',' << detail.amount << ';';
        }
        return;
      case Kind::kViews:
        for (const UnitView& view : log_.views_of(event)) {
          add(view.unit);
          out_ << ',' << name_of(view.side) << ',' << view.hp << ',' << view.max_hp << ';';
        }
        return;
    }
  }

  void add(GridCell cell) { out_ << Fixed::from_whole(cell.x) << ',' << Fixed::from_whole(cell.y) << ';'; }
  void add(UnitId unit) { out_ << counted_[unit]; }
  void add(Symbol name) { out_ << counted_[name]; }

  const std::span<const EventSpec> specs_ = event_specs();
  const std::span<const Snippet> type_names_ = type_names();
  const Log& log_;
  TextBuffer& out_;
  Spellings& counted_;
};

/// A few at a time, so that the text stays in the processor's cache however long the log is.
[[gnu::flatten]] Sha256& add_lines(Sha256& hash, const Log& log, std::span<const Event> events) {
  constexpr std::size_t kEventsAtOnce = 256;
  Spellings counted{log, append_counted};
  std::string text;
  for (std::size_t first = 0; first < events.size(); first += kEventsAtOnce) {
    const std::span some = events.subspan(first, std::min(kEventsAtOnce, events.size() - first));
    text.clear();
    {
      TextBuffer out{text, some.size() * 80};
      DigestLines lines{log, out, counted};
      for (const Event& event : some) lines.add(event);
    }
    hash.add(text);
  }
  return hash;
}

}  // namespace

std::string digest_of(const Log& log) {
  Sha256 hash;
  return add_lines(hash, log, log.events).hex();
}

std::vector<std::string> round_digests_of(const Log& log) {
  std::vector<std::string> digests;
  Sha256 hash;
  for (auto first = log.events.begin(); first != log.events.end();) {
    const auto end =
        std::find_if(first, log.events.end(), [&](const Event& event) { return event.round > digests.size() + 1; });
    digests.push_back(add_lines(hash, log, {first, end}).hex());
    first = end;
  }
  return digests;
}

}  // namespace riposte
