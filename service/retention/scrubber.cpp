#include "service/retention/scrubber.hpp"

#include "resolver/log/stored/result_blob.hpp"
#include "resolver/state/setup.hpp"
#include "service/base/problem.hpp"
#include "service/played/played_store.hpp"
#include "service/retention/mentions.hpp"

namespace riposte {
namespace {

constexpr std::array kBothSides{Side::kParty, Side::kEnemy};

std::string side_place(Side side) { return std::string{"/"}.append(name_of(side)); }

void each_item(Json& owner, const std::string& list, const std::function<void(Json&)>& visit) {
  for (std::size_t i = 0; Json* item = owner.find_pointer(list + "/" + std::to_string(i)); ++i) visit(*item);
}

/// Every name that the rules or the request's own formulas use. No other tag can matter to the battle.
std::set<std::string> names_in_use(App& app, StoredBattle battle) {
  Json input = Json::parse(battle.content.input);
  for (const Side side : kBothSides) {
    input.find_pointer(side_place(side))->erase("tags");
    each_item(input, side_place(side) + "/units", [](Json& unit) {
      unit.erase("tags");
      each_item(unit, "/equipment", [](Json& item) { item.erase("tags"); });
    });
  }
  battle.content.input = input.dump();
  const Request request = request_to_replay(app, battle);
  const Symbols& symbols = request.setup->symbols;
  std::set<std::string> names;
  for (std::size_t i = 0; i < symbols.size(); ++i) names.insert(symbols.text(static_cast<Symbol>(i)));
  return names;
}

}  // namespace

/// The labels of one side: all of them if it is the player's, and otherwise the values that mention them.
class Scrubber::Labels {
 public:
  Labels(const Scrubber& scrubber, const StoredBattle& battle, bool is_their_side, Findings& findings)
      : scrubber_(scrubber), battle_(battle), is_their_side_(is_their_side), findings_(findings) {}

  void scrub_side(Json& side, const std::string& place) {
    scrub_own(side, place, {"name", "description"});
    each_item(side, "/buffs", [&](Json& buff) { scrub_descriptions(buff, place + "/buffs/*"); });
    each_item(side, "/units", [&](Json& unit) { scrub_unit(unit, place + "/units/*"); });
  }

  /// They are the party's units as they were posted, which a replay takes from the input.
  void scrub_survivors(std::string& stored_result) {
    const std::string text = decode_summary(stored_result).spoils;
    Json spoils = text.empty() ? Json{} : Json::parse(text);
    if (spoils.find("survivors") == nullptr) return;
    const std::string before = spoils.at("survivors").dump();
    each_item(spoils, "/survivors", [&](Json& unit) { scrub_unit(unit, "/party/units/*"); });
    const std::string after = spoils.at("survivors").dump();
    if (after == before) return;
    Result result = decode_result(stored_result);
    result.spoils.replace(result.spoils.rfind(before), before.size(), after);
    stored_result = encode_result(result);
  }

  void scrub_texts(Json& owner, const std::string& place, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      const Json* label = owner.find(key);
      if (label != nullptr && goes(*label, pointer_to(place, key))) owner.erase(key);
    }
  }

  /// Any object may have one. In a `meta` or among a skill's `fields`, that key is the user's own.
  void scrub_descriptions(Json& value, const std::string& place) {
    if (value.is_array()) return each_item(value, "", [&](Json& item) { scrub_descriptions(item, place + "/*"); });
    if (const Json* text = value.find("description"); text != nullptr && text->is_string()) {
      scrub_texts(value, place, {"description"});
    }
    for (const Json& member : value.children()) {
      if (member.children().empty() || member.key() == "meta" || member.key() == "fields") continue;
      scrub_descriptions(*value.find_pointer(pointer_to("", member.key())), pointer_to(place, member.key()));
    }
  }

 private:
  void scrub_unit(Json& unit, const std::string& place) {
    // Units' ids are in the digest.
    const bool has_id = unit.at("id").text().find(scrubber_.id_) != std::string::npos;
    if (has_id && (is_their_side_ || !scrubber_.is_ambiguous_)) findings_.kept.insert(place + "/id");
    scrub_own(unit, place, {"name"});
    scrub_descriptions(unit, place);
    each_item(unit, "/equipment", [&](Json& item) {
      if (item.is_object()) scrub_own(item, place + "/equipment/*", {"id", "name"});
    });
  }

  bool goes(const Json& label, const std::string& place) {
    return is_their_side_ || (mentions(label.text(), scrubber_.id_) && scrubber_.is_theirs(place, findings_));
  }

  void scrub_own(Json& owner, const std::string& place, std::initializer_list<std::string_view> texts) {
    scrub_texts(owner, place, texts);
    if (Json* tags = owner.find_pointer("/tags"); tags != nullptr && tags->is_array())
      scrub_tags(*tags, place + "/tags");
    if (is_their_side_) owner.erase("meta");
    if (Json* meta = owner.find_pointer("/meta")) scrub_meta(*meta, place + "/meta", true);
  }

  /// The list stays even if it is empty, since it hides the template's.
  void scrub_tags(Json& tags, const std::string& place) {
    Json left = Json::array();
    for (const Json& tag : tags.children()) {
      const bool should_go = goes(tag, place);
      if (should_go && !names_) names_ = names_in_use(scrubber_.app_, battle_);
      if (should_go && !names_->contains(tag.text())) continue;
      if (should_go) findings_.kept.insert(place);
      left.push_back(tag);
    }
    tags.assign(std::move(left));
  }

  void scrub_meta(Json& value, const std::string& place, bool is_top) {
    if (goes(value, place)) return value.assign(Json::string(kErased));
    if (value.is_array()) return each_item(value, "", [&](Json& item) { scrub_meta(item, place, false); });
    std::vector<std::string> keys;
    for (const Json& member : value.children()) keys.push_back(member.key());
    for (const std::string& key : keys) {
      const std::string within = is_top ? pointer_to(place, key) : place;
      if (goes(Json::string(key), within)) {
        value.erase(key);
      } else {
        scrub_meta(*value.find_pointer(pointer_to("", key)), within, false);
      }
    }
  }

  const Scrubber& scrubber_;
  const StoredBattle& battle_;
  bool is_their_side_;
  Findings& findings_;
  std::optional<std::set<std::string>> names_;
};

Scrubber::Scrubber(App& app, const ErasureOrder& order)
    : app_(app),
      order_(order),
      id_(order.player),
      is_ambiguous_(id_ == kErased || id_.find_first_not_of("0123456789") == std::string::npos) {}

bool Scrubber::is_theirs(const std::string& place, Findings& findings) const {
  if (!is_ambiguous_ || std::ranges::count(order_.also, place) > 0) return true;
  findings.other_places.insert(place);
  return false;
}

bool Scrubber::is_their_tag(std::string_view key, Findings& findings) const {
  return std::ranges::count(order_.kept_tags, key) == 0 && is_theirs(pointer_to("/tags", key), findings);
}

std::array<bool, 2> Scrubber::scrub_row(BattleRow& row, Findings& findings) const {
  std::array<bool, 2> their_sides{};
  for (const Side side : kBothSides) {
    std::string& id = row.side_ids[index_of(side)];
    const bool is_a_player = side == Side::kParty || !row.arena.empty();
    if (id != id_ || !(is_a_player || is_theirs("/enemy/id", findings))) continue;
    id = kErased;
    their_sides[index_of(side)] = findings.changed = true;
  }
  scrub_tags(row.tags, findings);
  return their_sides;
}

void Scrubber::scrub_tags(std::string& json, Findings& findings) const {
  const Json before = Json::parse(json);
  Json tags = before;
  for (const Json& tag : before.children()) {
    const bool in_key = mentions(tag.key(), id_);
    const bool in_value = tag.text() != kErased && mentions(tag.text(), id_);
    if (!(in_key || in_value) || !is_their_tag(tag.key(), findings)) continue;
    in_key ? tags.erase(tag.key()) : static_cast<void>(tags.set(tag.key(), Json::string(kErased)));
    findings.tags.emplace_back(in_key ? kErased : tag.key());
    findings.changed = true;
  }
  json = tags.dump();
}

bool Scrubber::names_them(BattleRow row) const {
  Findings findings;
  scrub_row(row, findings);
  return findings.changed;
}

bool Scrubber::may_concern(BattleRow row) const {
  Findings findings;
  scrub_row(row, findings);
  return findings.changed || !findings.other_places.empty();
}

Findings Scrubber::scrub_battle(BattleRow& row, std::string& blob) const {
  Findings findings;
  const std::array<bool, 2> their_sides = scrub_row(row, findings);
  try {
    const StoredBattle battle{.row = row, .content = unpack_battle(blob)};
    Json input = Json::parse(battle.content.input);
    BattleContent content = battle.content;
    for (const Side side : kBothSides) {
      Labels labels{*this, battle, their_sides[index_of(side)], findings};
      labels.scrub_side(*input.find_pointer(side_place(side)), side_place(side));
      if (side == Side::kParty) labels.scrub_survivors(content.result);
    }
    Labels{*this, battle, their_sides[0] || their_sides[1], findings}.scrub_texts(input, "", {"description"});
    if (Json* encounter = input.find_pointer("/encounter")) {
      Labels{*this, battle, false, findings}.scrub_descriptions(*encounter, "/encounter");
    }
    content.input = input.dump();
    if (content.input == battle.content.input && content.result == battle.content.result) return findings;
    blob = pack_battle(content);
    findings.changed = true;
  } catch (const DamagedBlob&) {
    findings.is_damaged = findings.changed;
  } catch (const Problem&) {
    // These two mean that its request can't be read here, so there is no telling which of its tags matter.
    findings.is_damaged = true;
  } catch (const InvalidInput&) {
    findings.is_damaged = true;
  }
  return findings;
}

std::vector<Findings> Scrubber::scrub_battles(Connection& db, std::span<const BattleRow> seen, bool stores) const {
  std::vector<Findings> all;
  for (const BattleRow& earlier : seen) {
    if (stores) store::lock_battle(db, earlier.id);
    // It may have finished, or been pruned, since it was seen.
    std::optional<BattleRow> row = store::find_battle(db, earlier.id);
    if (!row) continue;
    const BattleRow before = *row;
    std::optional<std::string> blob = store::find_battle_blob(db, row->seq);
    if (!blob || !all.emplace_back(scrub_battle(*row, *blob)).changed || !stores) continue;
    store::update_battle(db, before, *row, *blob);
    store::note_edit(db, row->seq);
  }
  return all;
}

Findings Scrubber::scrub_filter(Json& filter) const {
  Findings findings;
  // Each filter is one text or a list of them.
  const auto each_value = [&](const std::string& name, const std::function<void(Json&)>& visit) {
    if (Json* value = filter.find_pointer(name); value != nullptr && !value->is_array()) visit(*value);
    each_item(filter, name, visit);
  };
  const std::string before = filter.dump();
  each_value("/participant", [&](Json& value) {
    if (value.text() == id_ && is_theirs("/impacts/participant", findings)) value.assign(Json::string(kErased));
  });
  each_value("/tag", [&](Json& value) {
    const std::string key = value.text().substr(0, value.text().find(':'));
    if (!mentions(value.text(), id_) || !is_their_tag(key, findings)) return;
    value.assign(Json::string(std::string{mentions(key, id_) ? kErased : key}.append(":").append(kErased)));
  });
  findings.changed = filter.dump() != before;
  return findings;
}

}  // namespace riposte
