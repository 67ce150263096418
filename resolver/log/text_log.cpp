#include "resolver/log/text_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "resolver/core/text.hpp"
#include "resolver/log/event_types.hpp"

namespace riposte {
namespace {

using Kind = EventField::Kind;

/// Fills in an event type's sentence.
class Sentence {
 public:
  Sentence(const Log& log, const Event& event) : log_(log), event_(event), spec_(spec_of(event.type)) {}

  std::string text() const {
    std::string out;
    std::size_t optional_from = 0;
    bool drop = false;
    for (std::string_view rest = spec_.sentence; !rest.empty(); rest.remove_prefix(1)) {
      if (rest.front() == '[') {
        optional_from = out.size();
        drop = false;
      } else if (rest.front() == ']') {
        if (drop) out.resize(optional_from);
      } else if (rest.front() == '{') {
        const std::size_t end = rest.find('}');
        const std::string_view name = rest.substr(1, end - 1);
        const EventField* field = spec_.find(name);
        const std::string value = field == nullptr ? std::to_string(event_.round) : text(*field);
        drop |= value.empty() ||
                (field != nullptr && field->kind == Kind::kNumber && event_.numbers[field->slot] == field->absent);
        out += value;
        rest.remove_prefix(end);
      } else if (rest.front() != '<' && rest.front() != '>') {
        out += rest.front();
      }
    }
    return out;
  }

 private:
  std::string text(const EventField& field) const {
    switch (field.kind) {
      case Kind::kSource: return text(event_.source);
      case Kind::kTarget: return text(event_.target);
      case Kind::kFlag: return std::string(event_.numbers[field.slot] ? field.name : "");
      case Kind::kNumber: return event_.numbers[field.slot].text();
      case Kind::kName: {
        std::string name = text(event_.names[field.slot]);
        // A side's view does not name a hidden card.
        if (name.empty() && field.domain == Domain::kSkill && spec_.find("card") != nullptr) return "card";
        if (field.domain == Domain::kListedWords) std::ranges::replace(name, '_', ' ');
        return name;
      }
      case Kind::kCell: return cell_text(event_.numbers[field.slot]);
      case Kind::kCells:
        return joined(log_.details_of(event_), " ", [&](const Detail& d) { return cell_text(d.amount); });
      case Kind::kNumbers: return joined(log_.details_of(event_), " ", [](const Detail& d) { return d.amount.text(); });
      case Kind::kUnits: return joined(log_.details_of(event_), ", ", [&](const Detail& d) { return text(d.unit); });
      case Kind::kAmounts:
        return joined(log_.details_of(event_), ", ", [&](const Detail& d) { return span_of_time(d); });
      case Kind::kBreakdown:
        if (event_.details.size() < 2) return "";
        return joined(log_.details_of(event_), " > ",
                      [&](const Detail& d) { return text(d.name) + " " + d.amount.text(); });
      case Kind::kViews:
        return joined(log_.views_of(event_), ", ", [&](const UnitView& view) {
          return fmt::format("{} ({}, {}/{} HP)", text(view.unit), name_of(view.side), view.hp.text(),
                             view.max_hp.text());
        });
    }
    return "";
  }

  std::string text(UnitId unit) const { return unit == UnitId::kNone ? "" : printable(log_.unit_ids[unit]); }
  std::string text(Symbol symbol) const { return printable(log_.names[symbol]); }

  static std::string cell_text(Fixed packed) {
    const GridCell cell = GridCell::unpack(packed);
    return cell ? fmt::format("[{}, {}]", cell.x, cell.y) : "";
  }

  std::string span_of_time(const Detail& part) const {
    std::string words = part.amount.text() + " " + text(part.name);
    if (part.amount == kOne) words.pop_back();
    return words;
  }

  static std::string joined(const auto& items, std::string_view separator, const auto& spell) {
    std::string out;
    for (const auto& item : items) out.append(out.empty() ? "" : separator).append(spell(item));
    return out;
  }

  const Log& log_;
  const Event& event_;
  const EventSpec& spec_;
};

std::size_t indent_of(const Event& event) {
  // A long duel would otherwise march off the screen.
  constexpr std::size_t kDeepest = 10;
  switch (event.type) {
    case EventType::kBattleStart:
    case EventType::kBattleEnd:
    case EventType::kWaveStart:
    case EventType::kRoundStart: return 0;
    case EventType::kTurnStart:
    case EventType::kDeclare:
    case EventType::kIntent:
    case EventType::kNextOrder:
    case EventType::kCutIn:
    case EventType::kRoundEnd: return 1;
    default: return 2 + std::min<std::size_t>(event.depth, kDeepest);
  }
}

std::string lines_of(const Log& log, Seq first, Seq offset, std::size_t whole_size) {
  std::string out;
  const std::size_t width = std::to_string(whole_size - 1).size();
  for (Seq i = first; i < log.events.size(); ++i) {
    const Event& event = log.events[i];
    const bool is_ending = event.type == EventType::kTurnEnd || event.type == EventType::kRoundEnd;
    // The end of a turn or round is worth a line only when something follows from it.
    if (is_ending && (i + 1 == log.events.size() || log.events[i + 1].cause != offset + i)) continue;
    if (event.type == EventType::kRoundStart || event.type == EventType::kBattleEnd) out += '\n';
    out += fmt::format("{:>{}}  {:{}}{}\n", offset + i, width, "", 2 * indent_of(event), event_text(log, i));
  }
  return out;
}

}  // namespace

std::string event_text(const Log& log, Seq seq) { return Sentence{log, log.events[seq]}.text(); }

std::string log_text(const Log& log, Seq first) { return lines_of(log, first, 0, log.events.size()); }

std::string log_text(const LogPart& part) { return lines_of(part.log, 0, part.first, part.whole_size); }

}  // namespace riposte
