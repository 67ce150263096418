#include "resolver/log/result_writer.hpp"

#include "resolver/log/event_types.hpp"
#include "resolver/log/text_buffer.hpp"

namespace riposte {
namespace {

using namespace std::string_view_literals;
using Kind = EventField::Kind;

void write_buff(JsonWriter& out, const Log& log, const BuffView& buff) {
  out.begin_object()
      .member("buff", log.names[buff.buff])
      .member("instance", index_of(buff.instance))
      .member("stacks", buff.stacks);
  if (buff.passive) out.member("passive", true);
  if (buff.turns > 0 || buff.rounds > 0 || buff.uses > 0) {
    out.key("duration").begin_object();
    if (buff.turns > 0) out.member("turns", buff.turns);
    if (buff.rounds > 0) out.member("rounds", buff.rounds);
    if (buff.uses > 0) out.member("uses", buff.uses);
    out.end_object();
  }
  if (buff.shield) out.member("shield", buff.shield);
  if (buff.covers != Symbol::kNone) out.member("covers", log.names[buff.covers]);
  out.end_object();
}

void write_amounts(JsonWriter& out, const Log& log, std::span<const NamedAmount> amounts) {
  out.begin_object();
  for (const NamedAmount& entry : amounts) out.member(log.names[entry.name], entry.amount);
  out.end_object();
}

/// Only for the skills that are not at rank 1, ready and unlimited.
void write_skill_states(JsonWriter& out, const Log& log, std::span<const SkillView> skills) {
  const auto has_state = [](const SkillView& skill) {
    return skill.rank != 1 || skill.cooldown != 0 || skill.has_charges;
  };
  if (std::ranges::none_of(skills, has_state)) return;
  out.key("skill_states").begin_object();
  for (const SkillView& skill : skills) {
    if (!has_state(skill)) continue;
    out.key(log.names[skill.skill]).begin_object().member("rank", skill.rank).member("cooldown", skill.cooldown);
    if (skill.has_charges) out.member("charges", skill.charges);
    out.end_object();
  }
  out.end_object();
}

/// The members that a unit has both in a result and in an event.
void write_condition(JsonWriter& out, const Log& log, const UnitCondition& view) {
  out.member("id", log.unit_ids[view.unit]).member("side", name_of(view.side));
  if (view.template_id != Symbol::kNone) out.member("template", log.names[view.template_id]);
  if (view.place != Place::kField) out.member("place", view.place == Place::kBench ? "bench" : "gone");
  if (view.owner != UnitId::kNone) out.member("owner", log.unit_ids[view.owner]);
  if (view.at) write_cell(out.key("at"), view.at);
  if (!view.variables.empty()) write_amounts(out.key("variables"), log, view.variables);
  out.member("hp", view.hp).member("max_hp", view.max_hp).key("resources").begin_object();
  for (const ResourceView& resource : view.resources) out.member(log.names[resource.name], resource.value);
  out.end_object().key("buffs").begin_array();
  for (const BuffView& buff : view.buffs) write_buff(out, log, buff);
  out.end_array();
}

[[gnu::noinline]] std::string views_json(const Log& log, std::span<const UnitView> views) {
  JsonWriter out;
  out.begin_array();
  for (const UnitView& view : views) write_unit(out, log, view);
  return out.end_array().take();
}

/// The fixed text of one type of event.
struct EventText {
  codec::Snippet type;
  std::vector<std::pair<const EventField*, codec::Snippet>> keys;
};

[[gnu::noinline]] std::vector<EventText> make_event_texts() {
  std::vector<EventText> texts;
  for (const EventSpec& spec : event_specs()) {
    EventText& text = texts.emplace_back();
    text.type = codec::Snippet{R"(,"type":")" + std::string(spec.name) + '"'};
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
  codec::TextBuffer out_;
  codec::Spellings quoted_;
};

}  // namespace

void write_cell(JsonWriter& out, GridCell cell) { out.begin_array().value(cell.x).value(cell.y).end_array(); }

void write_unit_members(JsonWriter& out, const Log& log, const UnitView& view) {
  write_condition(out, log, view);
  out.member("level", view.level);
  if (view.place == Place::kField) out.member("row", view.row).member("slot", view.slot);
  write_amounts(out.key("attributes"), log, view.attributes);
  out.key("resource_max").begin_object();
  for (const ResourceView& resource : view.resources) out.member(log.names[resource.name], resource.max);
  out.end_object().key("skills").begin_array();
  for (const SkillView& skill : view.skills) out.value(log.names[skill.skill]);
  out.end_array();
  write_skill_states(out, log, view.skills);
}

void write_unit(JsonWriter& out, const Log& log, const UnitView& view) {
  write_unit_members(out.begin_object(), log, view);
  out.end_object();
}

void write_unit_results(JsonWriter& out, const Result& result) {
  out.begin_array();
  for (const auto& [state, tally] : result.units) {
    write_condition(out.begin_object(), result.log, state);
    out.member("damage_dealt", tally.damage_dealt).member("damage_taken", tally.damage_taken);
    out.member("healing_done", tally.healing_done).member("kills", tally.kills).end_object();
  }
  out.end_array();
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
