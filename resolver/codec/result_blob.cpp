#include "resolver/codec/result_blob.hpp"

#include "resolver/codec/blob_bytes.hpp"
#include "resolver/log/event_types.hpp"

// The layout is written once, for both directions: `io` is a BlobWriter over a const result, or a BlobReader.
// docs/storage.md promises that every version stays readable, so a change needs a new kVersion and a branch on it.
namespace riposte {
namespace {

using codec::BlobReader;
using codec::BlobWriter;
using Kind = EventField::Kind;

constexpr std::uint32_t kVersion = 1;
/// Set on an event's type when its round or depth differs from the last event's.
constexpr std::uint32_t kMoved = 0x40;

void transfer_condition(auto& io, auto& view) {
  io(view.unit, view.side, view.template_id, view.hp, view.max_hp, view.place, view.at);
  io.unit(view.owner, true);
  io.list(view.variables, [&](auto& variable) { io(variable.name, variable.amount); });
  io.list(view.resources, [&](auto& resource) { io(resource.name, resource.value, resource.max); });
  io.list(view.buffs, [&](auto& buff) {
    io(buff.buff, buff.instance, buff.stacks, buff.passive, buff.turns, buff.rounds, buff.uses, buff.shield,
       buff.covers);
  });
}

void transfer_view(auto& io, auto& view) {
  transfer_condition(io, view);
  io(view.level, view.row, view.slot);
  io.list(view.attributes, [&](auto& attribute) { io(attribute.name, attribute.amount); });
  io.list(view.skills,
          [&](auto& skill) { io(skill.skill, skill.rank, skill.cooldown, skill.has_charges, skill.charges); });
}

void transfer_summary(auto& io, auto& result) {
  io(result.engine, result.outcome, result.reason, result.rounds, result.spoils);
  io.hex(result.digest);
  io.list(result.log.unit_ids, [&](auto& id) { io(id); });
  io.limit_units(result.log.unit_ids.size());
  io.list(result.units, [&](auto& unit) {
    transfer_condition(io, unit.state);
    io(unit.tally.damage_dealt, unit.tally.damage_taken, unit.tally.healing_done, unit.tally.kills);
  });
}

void transfer_fields(auto& io, auto& log, auto& event) {
  for (const EventField& field : spec_of(event.type).fields) {
    switch (field.kind) {
      case Kind::kSource: io.unit(event.source, field.optional); break;
      case Kind::kTarget: io.unit(event.target, field.optional); break;
      case Kind::kName: io(event.names[field.slot]); break;
      case Kind::kCell:
      case Kind::kFlag:
      case Kind::kNumber: io(event.numbers[field.slot]); break;
      case Kind::kUnits: io.slice(event.details, log.details, [&](auto& detail) { io(detail.unit); }); break;
      case Kind::kCells: io.slice(event.details, log.details, [&](auto& detail) { io(detail.amount); }); break;
      case Kind::kBreakdown:
      case Kind::kAmounts:
        io.slice(event.details, log.details, [&](auto& detail) { io(detail.name, detail.amount); });
        break;
      case Kind::kViews: io.slice(event.details, log.views, [&](auto& view) { transfer_view(io, view); }); break;
    }
  }
}

void write_log(BlobWriter& io, const Log& log) {
  io(log.events.size());
  const Event* last = &log.events.front();
  for (Seq seq = 0; seq < log.events.size(); ++seq) {
    const Event& event = log.events[seq];
    const bool moved = event.round != last->round || event.depth != last->depth;
    io(index_of(event.type) | (moved ? kMoved : 0));
    if (moved) io(event.round, event.depth);
    // Causes are near, or else the first event; both give a small number that repeats.
    io(event.cause == 0 ? 0 : seq - event.cause);
    transfer_fields(io, log, event);
    last = &event;
  }
}

void read_log(BlobReader& io, Log& log) {
  Event last;
  io.list(log.events, [&](Event& event) {
    const auto seq = static_cast<Seq>(&event - log.events.data());
    std::uint32_t type = 0;
    Seq distance = 0;
    io(type);
    if ((type & kMoved) != 0) io(last.round, last.depth);
    io(distance);
    BlobReader::require((type & ~kMoved) < index_of(EventType::kCount) && distance <= seq);
    event = {.type = static_cast<EventType>(type & ~kMoved),
             .round = last.round,
             .cause = distance == 0 ? 0 : seq - distance,
             .depth = last.depth};
    transfer_fields(io, log, event);
  });
}

Result read_summary(BlobReader& io) {
  std::uint32_t version = 0;
  io(version);
  if (version != kVersion)
    throw DamagedBlob("the stored log has format " + std::to_string(version) + ", which this release can't read");
  Result result;
  result.log.names = io.read_names();
  transfer_summary(io, result);
  return result;
}

}  // namespace

std::string encode_result(const Result& result) {
  std::string body;
  std::vector<Symbol> used;
  {
    BlobWriter io{body, result.log.names, result.log.events.size() * 16};
    transfer_summary(io, result);
    write_log(io, result.log);
    used = io.take_used_names();
  }
  std::string bytes;
  {
    BlobWriter io{bytes, {}, body.size() + used.size() * 16};
    io(kVersion);
    io.list(used, [&](Symbol symbol) { io(result.log.names[symbol]); });
  }
  return bytes += body;
}

Result decode_summary(std::string_view bytes) {
  BlobReader io{bytes};
  return read_summary(io);
}

Result decode_result(std::string_view bytes) {
  BlobReader io{bytes};
  Result result = read_summary(io);
  read_log(io, result.log);
  BlobReader::require(io.at_end() && !result.log.events.empty());
  return result;
}

}  // namespace riposte
