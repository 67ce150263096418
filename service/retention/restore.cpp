#include "service/retention/restore.hpp"

#include <filesystem>
#include <map>
#include <set>

#include "service/access/key_store.hpp"
#include "service/db/sqlite/backup.hpp"
#include "service/db/sqlite/migrate.hpp"
#include "service/db/sqlite/read_only.hpp"
#include "service/retention/erase.hpp"
#include "service/retention/mentions.hpp"

namespace riposte {
namespace {

struct OldRecords {
  std::vector<ApiKey> keys;
  std::vector<ErasureRecord> erasures;
  std::vector<std::pair<std::string, std::size_t>> erased_sides;
};

/// Keeps what it could read before a failure.
void read_old_file(const std::string& path, OldRecords& old) {
  const auto db = connect_as_it_is(path);
  old.keys = store::api_keys(*db);
  if (format_of(*db) > 1) old.erasures = store::erasures(*db);
  old.erased_sides = store::erased_sides(*db);
}

void carry_keys(Connection& db, const std::vector<ApiKey>& old_keys, Restored& restored) {
  for (const ApiKey& key : old_keys) {
    if (!store::has_api_key(db, key.hash) && store::insert_api_key(db, key) && !key.revoked_at) ++restored.new_keys;
  }
  for (const ApiKey& key : store::api_keys(db)) {
    const auto old = std::ranges::find(old_keys, key.hash, &ApiKey::hash);
    if (key.revoked_at || old == old_keys.end() || !old->revoked_at) continue;
    store::revoke_api_key(db, key.name, *old->revoked_at);
    ++restored.revocations;
  }
}

void each_text(const Json& value, const std::function<void(std::string_view)>& visit) {
  each_mention(value.key(), visit);
  each_mention(value.text(), visit);
  for (const Json& child : value.children()) each_text(child, visit);
}

/// The records hold only hashes, so the ids are found among the texts of the backup.
std::map<std::string, std::string> players_by_hash(Connection& db, const std::vector<ErasureRecord>& records) {
  std::set<std::string> wanted;
  std::set<std::size_t> sizes;
  for (const ErasureRecord& record : records) {
    wanted.insert(record.player_hash);
    sizes.insert(std::stoull(Json::parse(record.options).at("bytes").text()));
  }
  std::map<std::string, std::string> players;
  if (wanted.empty()) return players;
  const auto consider = [&](std::string_view text) {
    if (!sizes.contains(text.size())) return;
    if (std::string hash = erased_player_hash(text); wanted.contains(hash)) players.emplace(std::move(hash), text);
  };
  store::each_stored_id(db, consider);
  store::each_stored_label(db, [&](std::string_view json) { each_text(Json::parse(json), consider); });
  return players;
}

/// The keys of the tags that still mention the player in the old file, where the erasure must have spared them.
std::vector<std::string> tags_spared(const std::string& path, std::string_view player) {
  std::set<std::string> keys;
  store::each_stored_label(*connect_as_it_is(path), [&](std::string_view json) {
    const Json tags = Json::parse(json);
    for (const Json& tag : tags.children()) {
      if (mentions(tag.text(), player) || mentions(tag.key(), player)) keys.insert(tag.key());
    }
  });
  return {keys.begin(), keys.end()};
}

std::int64_t carry_erasures(App& app, const std::string& old_path, OldRecords& old) {
  std::set<std::string> done;
  for (const ErasureRecord& record : app.db.read(store::erasures)) done.insert(record.id);
  std::erase_if(old.erasures, [&](const ErasureRecord& record) { return done.contains(record.id); });

  const auto players = app.db.read([&](Connection& db) { return players_by_hash(db, old.erasures); });
  for (const ErasureRecord& record : old.erasures) {
    if (const auto player = players.find(record.player_hash); player != players.end()) {
      repeat_erasure(app, player->second, record);
    }
    app.db.write([&](Connection& db) { store::insert_erasure(db, record); });
  }

  // Format 1 kept no record of its erasures, but the battles that both files have show them.
  std::int64_t count = std::ssize(players);
  for (const auto& side : old.erased_sides) {
    const auto battle = app.db.read([&](Connection& db) { return store::find_battle(db, side.first); });
    if (!battle || battle->side_ids.at(side.second) == kErased) continue;
    const std::string& player = battle->side_ids.at(side.second);
    erase_player(app, {.player = player, .kept_tags = tags_spared(old_path, player)});
    ++count;
  }
  return count;
}

}  // namespace

Restored restore_backup(const std::string& backup, const std::string& path, const Author& author) {
  Restored restored;
  restored.old_file = restore_sqlite(backup, path, [&](const std::string& copy) {
    OldRecords old;
    try {
      if (std::filesystem::exists(path)) read_old_file(path, old);
    } catch (const std::runtime_error& error) {
      restored.unreadable = error.what();
    }
    const auto database = open_database(copy);
    database->write([&](Connection& db) { carry_keys(db, old.keys, restored); });
    App app{.db = *database};
    restored.erased_players = carry_erasures(app, path, old);
    database->write([&](Connection& db) { store::audit(db, author, {.action = "database.restore"}, app.now()); });
  });
  return restored;
}

}  // namespace riposte
