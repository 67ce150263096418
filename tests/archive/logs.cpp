// Checks that the table of events is the one that the newest stored format describes, and that each archived log still
// reads as it did.
//
//   riposte_logs FOLDER                 checks every line of FOLDER/logs.txt: FILE HASH, where HASH is of its events
//   riposte_logs FOLDER REQUEST SEED    archives the log of FOLDER/requests/REQUEST, and adds its line

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "resolver/api/resolve.hpp"
#include "resolver/core/sha256.hpp"
#include "resolver/log/digest.hpp"
#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/formats.hpp"
#include "resolver/log/stored/result_blob.hpp"

namespace riposte {
namespace {

using std::filesystem::path;
using Kind = EventField::Kind;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

std::string contents(const path& name) {
  const std::ifstream file{name, std::ios::binary};
  require(file.good(), "cannot read " + name.string());
  return (std::ostringstream{} << file.rdbuf()).str();
}

std::string events_json(const Log& log) {
  JsonWriter out;
  write_events(out, log);
  return out.take();
}

/// The member of `Event` that holds a field.
std::string home_of(const auto& field) {
  if (stored::is_numeric(field.kind)) return fmt::format("numbers[{}]", field.slot);
  if (field.kind == Kind::kName) return fmt::format("names[{}]", field.slot);
  return field.kind == Kind::kSource ? "source" : field.kind == Kind::kTarget ? "target" : "details";
}

/// As formats.cpp has it.
std::string word_for(const auto& field) {
  std::string kind{stored::kKindNames.at(index_of(field.kind))};
  if (field.kind == Kind::kName || stored::is_numeric(field.kind)) kind += std::to_string(field.slot);
  return fmt::format("{}{}{}", field.name, kind == field.name ? "" : ":" + kind, field.optional ? "?" : "");
}

/// The line that a new format needs for this type, if any.
std::string missing_line(const EventSpec& spec, const stored::Format& newest) {
  const stored::Type* type = newest.has(spec.type) ? &newest.types[index_of(spec.type)] : nullptr;
  const std::size_t described = type != nullptr ? type->fields.size() : 0;
  require(type == nullptr || type->name == spec.name, fmt::format("{} is out of place: new types go last", spec.name));
  require(spec.fields.size() >= described, fmt::format("{} has lost a field that stored logs have", spec.name));
  std::string words;
  std::set<std::string> homes;
  for (std::size_t i = 0; i < spec.fields.size(); ++i) {
    const EventField& field = spec.fields[i];
    const std::string name = fmt::format("{}.{}", spec.name, field.name);
    require(homes.insert(home_of(field)).second, fmt::format("{} shares {} with another field", name, home_of(field)));
    if (i >= described) {
      words += ' ' + word_for(field);
    } else {
      require(word_for(field) == word_for(type->fields[i]),
              fmt::format("{} stands where stored logs have {}: new fields go last", name, word_for(type->fields[i])));
    }
    const bool is_addition = type != nullptr && (i >= described || type->fields[i].since > type->since);
    require(!is_addition || (field.optional && field.absent == kZero && !field.digested),
            name + " must be an addition(...), since older logs lack it");
  }
  return type != nullptr && words.empty() ? "" : fmt::format("{}{}\n", spec.name, words);
}

void check_table() {
  const stored::Format& newest = stored::formats().back();
  require(event_specs().size() >= newest.types.size(), "a type that stored logs have is gone");
  std::string lines;
  for (const EventSpec& spec : event_specs()) lines += missing_line(spec, newest);
  require(lines.empty(), fmt::format("add this entry to resolver/log/stored/formats.cpp:\n// {}\nR\"(\n{})\",",
                                     newest.number + 1, lines));
}

void fill(Log& log, Event& event, const EventField& field) {
  const auto name = static_cast<Symbol>(1);
  const Fixed number = field.kind == Kind::kFlag ? kOne : GridCell{1, static_cast<std::int16_t>(field.slot)}.packed();
  const auto end = static_cast<std::uint32_t>(log.details.size());
  switch (field.kind) {
    case Kind::kSource: event.source = UnitId{0}; break;
    case Kind::kTarget: event.target = UnitId{1}; break;
    case Kind::kName: event.names[field.slot] = name; break;
    case Kind::kNumber:
    case Kind::kFlag:
    case Kind::kCell: event.numbers[field.slot] = number; break;
    case Kind::kViews: event.details = {0, 1}; break;
    default: log.details.push_back({.name = name, .unit = UnitId{1}, .amount = number}); event.details = {end, end + 1};
  }
}

void check_every_field_is_stored(Result result) {
  result.stored_format.reset();
  for (const EventSpec& spec : event_specs()) {
    Event& event = result.log.events.emplace_back(Event{.type = spec.type});
    for (const EventField& field : spec.fields) fill(result.log, event, field);
  }
  require(events_json(decode_result(encode_result(result)).log) == events_json(result.log),
          "the newest format loses a field");
}

/// The engine may now set fields that the log's format lacks.
void check_replay(Result replayed, const std::string& bytes) {
  const std::string events = events_json(replayed.log);
  const int format = *std::exchange(replayed.stored_format, std::nullopt);
  for (Event& event : replayed.log.events) {
    const std::size_t known = stored::formats()[format - 1].types[index_of(event.type)].fields.size();
    for (const EventField& field : std::span{spec_of(event.type).fields}.subspan(known))
      fill(replayed.log, event, field);
  }
  require(is_stored_as(replayed, bytes), "a replay with newer fields gives other bytes");
  clear_fields_after(format, replayed.log);
  require(events_json(replayed.log) == events, "a replay with newer fields gives other events");
}

Result check_log(const std::string& bytes, const std::string& hash) {
  Result result = decode_result(bytes);
  require(sha256_hex(events_json(result.log)) == hash, "its events read otherwise");
  require(digest_of(result.log) == result.digest, "its events no longer give its digest");
  // Those of format 1 are in a code that is only read now.
  require(result.stored_format == 1 || encode_result(result) == bytes, "it is written otherwise");
  check_replay(result, bytes);

  const Result summary = decode_summary(bytes);
  for (const UnitView& view : result.log.views) {
    require(summary.units.at(index_of(view.unit)).state.level == view.level, "its summary has a wrong level");
  }
  Result edited = result;
  edited.spoils = R"({"score":1})";
  require(!is_stored_as(edited, bytes), "a replay with other spoils gives the same bytes");
  edited = decode_result(encode_result(edited));
  require(edited.stored_format == result.stored_format && events_json(edited.log) == events_json(result.log),
          "editing its spoils changes its format or its events");
  return result;
}

/// For each format, and for each type and field that it added and that a stored battle can have.
std::set<std::string> wanted_examples() {
  std::set<std::string> wanted;
  for (const stored::Format& format : stored::formats()) wanted.insert(fmt::format("format {}", format.number));
  for (const EventSpec& spec : event_specs()) {
    if (!spec.logged || spec.type == EventType::kAdjusted) continue;
    const stored::Type& type = stored::formats().back().types[index_of(spec.type)];
    wanted.insert(fmt::format("format {} with {}", type.since, type.name));
    for (const stored::Field& field : type.fields)
      wanted.insert(fmt::format("format {} with {}.{}", field.since, type.name, field.name));
  }
  return wanted;
}

void cross_off(std::set<std::string>& wanted, const Result& result) {
  wanted.erase(fmt::format("format {}", *result.stored_format));
  for (const Event& event : result.log.events) {
    const EventSpec& spec = spec_of(event.type);
    const std::string type = fmt::format("format {} with {}", *result.stored_format, spec.name);
    wanted.erase(type);
    for (const EventField& field : spec.fields) {
      if (is_shown(field, event)) wanted.erase(fmt::format("{}.{}", type, field.name));
    }
  }
}

void check(const path& folder) {
  check_table();
  std::set<std::string> wanted = wanted_examples();
  std::istringstream pins{contents(folder / "logs.txt")};
  Result last;
  int count = 0;
  for (std::string name, hash; pins >> name >> hash; ++count) {
    try {
      last = check_log(contents(folder / "logs" / name), hash);
    } catch (const std::exception& error) {
      throw std::runtime_error(name + ": " + error.what());
    }
    cross_off(wanted, last);
  }
  require(count == std::distance(std::filesystem::directory_iterator{folder / "logs"}, {}), "a log has no line");
  check_every_field_is_stored(last);
  fmt::print("{} logs read as they did\n", count);
  std::string lacking;
  for (const std::string& example : wanted) lacking += "no archived log has " + example + '\n';
  require(wanted.empty(), lacking + "archive one with: riposte_logs tests/archive REQUEST SEED");
}

void archive(const path& folder, const path& request, std::uint64_t seed) {
  check_table();
  const Result result = resolve(read_request(Json::parse(contents(folder / "requests" / request))), seed);
  const std::string name = fmt::format("{}.{}.{}.bin", stored::formats().size(), request.stem().string(), seed);
  require(!exists(folder / "logs" / name), name + " is archived already");
  std::ofstream{folder / "logs" / name, std::ios::binary} << encode_result(result);
  std::ofstream{folder / "logs.txt", std::ios::app} << name << ' ' << sha256_hex(events_json(result.log)) << '\n';
}

}  // namespace
}  // namespace riposte

int main(int argc, char** argv) try {
  riposte::require(argc == 2 || argc == 4, "usage: riposte_logs FOLDER [REQUEST SEED]");
  argc == 2 ? riposte::check(argv[1]) : riposte::archive(argv[1], argv[2], std::stoull(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
