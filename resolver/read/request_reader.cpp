#include "resolver/read/request_reader.hpp"

#include <fmt/format.h>

#include <set>

#include "resolver/core/text.hpp"
#include "resolver/read/max_hp_check.hpp"
#include "resolver/read/reading.hpp"
#include "resolver/read/request_fields.hpp"

namespace riposte {
namespace reader {

void read(const Reading& /*reading*/, const Input& /*input*/, RulesetField& /*value*/) {}
void read(const Reading& /*reading*/, const Input& input, GameId& value) { value.text = input.id().value_or(""); }
void read(const Reading& /*reading*/, const Input& input, Seed& value) {
  value.value = input.whole(0, limits::kSafeInteger);
}

void read(const Reading& /*reading*/, const Input& input, CommandList& value) { value.commands = read_commands(input); }

void read(const Reading& /*reading*/, const Input& input, UnitName& value) {
  const auto text = input.name();
  if (!text) return;
  std::string_view counted = *text;
  for (const std::string_view prefix : {"attacker.", "defender."}) {
    if (text->starts_with(prefix) && text->size() > prefix.size()) counted.remove_prefix(prefix.size());
  }
  if (input.check_id(counted)) value.text = *text;
}

void read(const Reading& /*reading*/, const Input& input, SearchTags& value) {
  const std::vector<Input> entries = input.entries();
  if (entries.size() > limits::kRequestTags)
    return input.fail(fmt::format("too many: the limit is {} tags", limits::kRequestTags));
  for (const Input& entry : entries) {
    entry.check_id(entry.key());
    const std::string_view text = entry.text().value_or("");
    if (character_count(text) > limits::kRequestTagLength) {
      entry.fail(fmt::format("too long: the limit is {} characters in a tag", limits::kRequestTagLength));
    }
    value.pairs.emplace_back(entry.key(), text);
  }
}

void read(const Reading& reading, const Input& input, ChargesSpent& value) {
  for (const Input& entry : input.entries()) {
    auto& [skill, count] = value.emplace_back();
    refer(reading, entry, entry.key(), skill);
    read(reading, entry, whole(count, 0));
  }
}

void read(const Reading& reading, const Input& input, Roster& value) {
  const std::size_t count = input.json().is_array() ? input.json().children().size() : 1;
  if (count == 0) return input.fail("a side needs at least one unit");
  if (count > limits::kUnitsPerSide) {
    return input.fail(
        fmt::format("too many: the limit is {} units a side, and this one has {}", limits::kUnitsPerSide, count));
  }
  value.reserve(count);
  for (const Input& item : input.items()) {
    read(reading, item, value.emplace_back());
    check_unit(item, reading.rules, value.back().spec);
  }
}

}  // namespace reader

namespace {

void check_unique_ids(const Input& side, const reader::Roster& units, std::set<std::string_view>& taken) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string& id = units[i].id.text;
    if (id.empty() || taken.insert(id).second) continue;
    side.faults().add(fmt::format("{}/units/{}/id", side.pointer(), i),
                      fmt::format("another unit has the id {}; ids are unique across both sides", quote(id)));
  }
}

void check_positions(const Input& side, const reader::Roster& units) {
  std::set<std::pair<std::int32_t, std::int32_t>> taken;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const UnitSpec& spec = units[i].spec;
    if (spec.bench || spec.slot == 0 || taken.emplace(spec.row, spec.slot).second) continue;
    side.faults().add(fmt::format("{}/units/{}/slot", side.pointer(), i),
                      fmt::format("another unit stands in row {}, slot {}", spec.row, spec.slot));
  }
  if (!units.empty() && std::ranges::all_of(units, [](const reader::UnitFields& unit) { return unit.spec.bench; })) {
    side.faults().add(side.pointer() + "/units", "a side needs at least one unit that is not on the bench");
  }
}

/// The size of the list if nobody has that id.
std::size_t place_of_owner(const reader::Roster& units, const reader::UnitFields& pet) {
  return std::ranges::find_if(units, [&](const reader::UnitFields& unit) { return unit.id.text == pet.owner.text; }) -
         units.begin();
}

void check_owners(const Input& side, const reader::Roster& units) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string& owner = units[i].owner.text;
    if (owner.empty()) continue;
    const std::string pointer = fmt::format("{}/units/{}/owner", side.pointer(), i);
    if (const std::size_t place = place_of_owner(units, units[i]); place == units.size()) {
      side.faults().add(pointer, fmt::format("no unit of this side has the id {}", quote(owner)));
    } else if (!units[place].owner.text.empty()) {
      side.faults().add(pointer, fmt::format("{} is a pet, and a pet has none of its own", quote(owner)));
    }
  }
}

void check_side_fields(const Input& side, const Ruleset& rules, const reader::SideFields& fields,
                       std::set<std::string_view>& taken) {
  check_unique_ids(side, fields.units, taken);
  check_positions(side, fields.units);
  check_owners(side, fields.units);
  reader::check_holdings(side, rules, Variable::Holder::kSide);
}

void check_starting_cells(const Input& input, const Setup& setup) {
  if (setup.encounter() == nullptr || !setup.encounter()->grid) return;
  const std::optional<Grid>& grid = setup.encounter()->grid;
  std::array<std::size_t, 2> listed{};
  std::array<std::int32_t, 2> on_field{};
  for (const Entrant& entrant : setup.entrants) {
    const std::size_t side = index_of(entrant.side);
    reader::check_cells(input.faults(),
                        fmt::format("{}/{}/units/{}", input.pointer(), kSideNames.at(side), listed.at(side)++), grid,
                        entrant.spec);
    if (!entrant.spec.bench && on_field.at(side) < setup.rules->battle.field_size) ++on_field.at(side);
  }
  const auto floor = std::ranges::count(grid->walls, 0);
  if (floor > 0 && floor < on_field[0] + on_field[1]) {
    input.faults().add(input.pointer() + "/encounter",
                       fmt::format("the grid has {} cells of floor, for {} units", floor, on_field[0] + on_field[1]));
  }
}

void check_card_count(const Input& input, const Setup& setup) {
  std::int64_t count = 0;
  for (const Entrant& entrant : setup.entrants) count += entrant.spec.card_count();
  if (count > limits::kCards)
    input.fail(
        fmt::format("too many cards: the limit is {} in a battle, and its units have {}", limits::kCards, count));
}

void keep_posted_party(const Input& input, Setup& setup) {
  const Json* units = input.json().find_pointer("/party/units");
  for (std::size_t i = 0; i < setup.entrants.size() && setup.entrants[i].side == Side::kParty; ++i) {
    // A stored request has no nulls, and must give the same survivors.
    Json unit = units->children()[i];
    unit.drop_nulls();
    setup.entrants[i].posted = unit.dump();
  }
}

Request read_under(const Input& input, std::shared_ptr<const Ruleset> rules, Ledger* ledger = nullptr) {
  auto setup = std::make_shared<Setup>(std::move(rules));
  reader::RequestFields fields;
  read_object(reader::Reading{.rules = *setup->rules, .symbols = setup->symbols, .scope = {.ledger = ledger}}, input,
              fields);
  setup->revision = fields.revision();
  // Inline rules with faults have references that lead nowhere.
  const bool needs_max_hp = input.faults().count() == 0 && !setup->revision.accepts_no_max_hp;

  std::set<std::string_view> taken;
  for (std::size_t i = 0; i < kSideNames.size(); ++i) {
    const std::optional<Input> side = input.find(kSideNames[i]);
    if (side) check_side_fields(*side, *setup->rules, fields.sides[i], taken);
    if (side && needs_max_hp) check_max_hp(*side, *setup->rules, fields.sides[i], static_cast<Side>(i));
  }
  Request request{.seed = fields.seed.value,
                  .tags = std::move(fields.tags.pairs),
                  .control = {fields.sides[0].control, fields.sides[1].control},
                  .commands = std::move(fields.commands.commands),
                  .timeout_seconds = fields.timeout_seconds};
  if (const auto& cut = fields.cut_short)
    request.bounds = {.last_seq = static_cast<Seq>(cut->events - 2), .last_round = cut->rounds};
  for (const Side side : {Side::kParty, Side::kEnemy}) {
    reader::SideFields& given = fields.sides[index_of(side)];
    setup->sides[index_of(side)] = std::move(given.spec);
    request.side_ids[index_of(side)] = std::move(given.id.text);
    const std::size_t first = setup->entrants.size();
    for (reader::UnitFields& unit : given.units) {
      const UnitId owner =
          unit.owner.text.empty() ? UnitId::kNone : static_cast<UnitId>(first + place_of_owner(given.units, unit));
      setup->entrants.push_back({unit.id.text, side, std::move(unit.spec), std::move(unit.charges_spent), owner});
    }
  }
  setup->chosen = std::move(fields.encounter);
  setup->reward_seed = fields.reward_seed.value;
  check_starting_cells(input, *setup);
  check_card_count(input, *setup);
  if (needs_max_hp && setup->encounter() != nullptr) reader::check_max_hp(input, *setup->rules, *setup->encounter());
  if (setup->lists_survivors()) keep_posted_party(input, *setup);
  request.setup = std::move(setup);
  return request;
}

/// With no rules, every name in a unit would look unknown. So only the faults outside the units are reported.
void check_without_rules(const Input& input) {
  Faults faults;
  const Json nothing = Json::object();
  Faults ignored;
  read_under(Input{input.json(), faults, input.pointer()}, reader::read_rules_despite_faults(Input{nothing, ignored}));
  for (Fault& fault : faults.list()) {
    const bool in_unit = fault.pointer.find("/units/", input.pointer().size()) != std::string::npos ||
                         fault.pointer.starts_with(input.pointer() + "/encounter");
    if (!in_unit && !fault.pointer.empty()) input.faults().add(std::move(fault.pointer), std::move(fault.detail));
  }
}

RulesetChoice find_named(const Input& reference, const RulesetFinder& find_ruleset) {
  if (!reference.json().is_string()) {
    reference.fail_type("a ruleset, or the name of a stored one");
  } else if (!find_ruleset) {
    reference.fail(fmt::format("{} names a stored ruleset, and there is no store here; give the ruleset itself",
                               quote(reference.json().text())));
  } else {
    return find_ruleset(reference);
  }
  return {};
}

}  // namespace

std::optional<Request> read_request(const Input& input, const RulesetChoice& ruleset, Ledger* ledger) {
  const std::size_t earlier_faults = input.faults().count();
  Request request = read_under(input, ruleset.compiled->rules, ledger);
  if (input.faults().count() > earlier_faults) return std::nullopt;
  request.ruleset = ruleset;
  return request;
}

std::optional<Request> read_request(const Input& input, const RulesetFinder& find_ruleset) {
  const std::optional<Input> given = InputObject{input}.required("ruleset");
  if (given && given->json().is_object()) {
    const std::size_t earlier_faults = input.faults().count();
    auto rules = reader::read_rules_despite_faults(*given);
    Request request = read_under(input, rules);
    if (input.faults().count() > earlier_faults) return std::nullopt;
    request.ruleset.compiled = reader::seal(std::move(rules), given->json());
    return request;
  }
  const RulesetChoice ruleset = given ? find_named(*given, find_ruleset) : RulesetChoice{};
  if (ruleset.compiled) return read_request(input, ruleset);
  if (input.json().is_object()) check_without_rules(input);
  return std::nullopt;
}

Request read_request(const Json& document, const RulesetFinder& find_ruleset) {
  Faults faults;
  std::optional<Request> request = read_request(Input{document, faults}, find_ruleset);
  faults.throw_if_any();
  return std::move(request.value());
}

Json with_prefixed_ids(Json side, const std::string& prefix) {
  Json units = Json::array();
  for (Json unit : side.at("units").children()) {
    for (const std::string_view key : {"id", "owner"}) {
      if (const Json* id = unit.find(key); id != nullptr && !id->is_null())
        unit.set(key, Json::string(prefix + id->text()));
    }
    units.push_back(std::move(unit));
  }
  side.set("units", std::move(units));
  return side;
}

void check_side(const Input& input, const CompiledRuleset& ruleset, const Revision& revision) {
  const std::size_t earlier_faults = input.faults().count();
  Setup setup{ruleset.rules};
  reader::SideFields side;
  read(reader::Reading{.rules = *setup.rules, .symbols = setup.symbols}, input, side);
  if (input.faults().count() == earlier_faults && !revision.accepts_no_max_hp) check_max_hp(input, *setup.rules, side);
  std::set<std::string_view> taken;
  check_side_fields(input, *setup.rules, side, taken);
}

}  // namespace riposte
