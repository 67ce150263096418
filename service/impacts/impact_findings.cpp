#include "service/impacts/impact_findings.hpp"

#include "resolver/analysis/estimate.hpp"
#include "resolver/core/ids.hpp"

namespace riposte {
namespace {

constexpr std::size_t kMostExamples = 5;
constexpr std::size_t kMostCauses = 100;

std::int64_t integer(const Json& object, std::string_view key) { return std::stoll(object.at(key).text()); }

}  // namespace

/// Writers leave their object open.
struct ImpactFindings::Codec {
  static JsonWriter& write(JsonWriter& out, const Battles& battles) {
    out.member("count", battles.count).key("examples").begin_array();
    for (const std::string& id : battles.examples) out.value(id);
    return out.end_array();
  }

  static Battles read_battles(const Json& saved) {
    Battles battles{.count = integer(saved, "count")};
    for (const Json& id : saved.at("examples").children()) battles.examples.push_back(id.text());
    return battles;
  }

  static JsonWriter& write(JsonWriter& out, const Record& record) {
    const auto write_wins = [&](std::string_view key, std::int64_t wins) {
      write_estimate(out.key(key).begin_object().member("wins", wins).key("win_rate"), wilson(wins, record.battles));
      out.end_object();
    };
    out.member("battles", record.battles);
    write_wins("before", record.wins_before);
    write_wins("after", record.wins_before + record.gained.count - record.lost.count);
    write_estimate(out.key("difference"), paired_difference(record.gained.count, record.lost.count, record.battles));
    write(out.key("gained").begin_object(), record.gained).end_object();
    return write(out.key("lost").begin_object(), record.lost).end_object();
  }

  static Record read_record(const Json& saved) {
    return {.battles = integer(saved, "battles"),
            .wins_before = integer(saved.at("before"), "wins"),
            .gained = read_battles(saved.at("gained")),
            .lost = read_battles(saved.at("lost"))};
  }
};

void ImpactFindings::Battles::add(const std::string& battle) {
  ++count;
  if (examples.size() < kMostExamples) examples.push_back(battle);
}

void ImpactFindings::Record::add(const std::string& battle, bool won_before, bool wins_now) {
  ++battles;
  if (won_before) ++wins_before;
  if (won_before != wins_now) (wins_now ? gained : lost).add(battle);
}

void ImpactFindings::add(const std::string& battle, const Lineups& lineups, const std::string& before,
                         const std::string& after) {
  if (before != after) flips_[{before, after}].add(battle);
  party_.add(battle, before == "party", after == "party");
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    for (const std::string& name : lineups[index_of(side)]) {
      // A mirror says nothing of a template, and statistics leave it out too.
      if (lineups[index_of(opposite(side))].contains(name)) continue;
      templates_[name].add(battle, before == name_of(side), after == name_of(side));
    }
  }
}

void ImpactFindings::add_unloadable(const std::string& battle, const std::vector<Fault>& faults) {
  ++unloadable_;
  std::set<std::string> details;
  for (const Fault& fault : faults) details.insert(fault.detail);
  for (const std::string& detail : details) {
    if (causes_.size() < kMostCauses || causes_.contains(detail)) causes_[detail].add(battle);
  }
}

ImpactFindings::ImpactFindings(std::string_view saved) {
  const Json json = Json::parse(saved);
  for (const Json& flip : json.at("flips").children()) {
    flips_[{flip.at("from").text(), flip.at("to").text()}] = Codec::read_battles(flip);
  }
  party_ = Codec::read_record(json.at("party"));
  for (const Json& record : json.at("templates").children()) {
    templates_[record.at("template").text()] = Codec::read_record(record);
  }
  unloadable_ = integer(json.at("unloadable"), "count");
  for (const Json& cause : json.at("unloadable").at("causes").children()) {
    causes_[cause.at("detail").text()] = Codec::read_battles(cause);
  }
}

std::string ImpactFindings::json() const {
  std::int64_t flipped = 0;
  for (const auto& [outcomes, battles] : flips_) flipped += battles.count;
  JsonWriter out;
  out.begin_object().member("compared", party_.battles).member("flipped", flipped).key("flips").begin_array();
  for (const auto& [outcomes, battles] : flips_) {
    Codec::write(out.begin_object().member("from", outcomes.first).member("to", outcomes.second), battles).end_object();
  }
  Codec::write(out.end_array().key("party").begin_object(), party_).end_object().key("templates").begin_array();
  for (const auto& [name, record] : templates_) {
    Codec::write(out.begin_object().member("template", name), record).end_object();
  }
  out.end_array().key("unloadable").begin_object().member("count", unloadable_).key("causes").begin_array();
  for (const auto& [detail, battles] : causes_) {
    Codec::write(out.begin_object().member("detail", detail), battles).end_object();
  }
  return out.end_array().end_object().end_object().take();
}

}  // namespace riposte
