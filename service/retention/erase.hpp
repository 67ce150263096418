#pragma once

#include <string>
#include <vector>

#include "service/app/app.hpp"
#include "service/audit/audit_store.hpp"
#include "service/jobs/jobs.hpp"
#include "service/retention/erasure_store.hpp"

namespace riposte {

struct ErasureOrder {
  /// The game's own id.
  std::string player;
  /// The keys of tags that are never about players.
  std::vector<std::string> kept_tags;
  /// For an id of only digits: the places, as an answer lists them, where it is the player's too.
  std::vector<std::string> also;
  bool dry_run = false;
  Author author;
};

/// Throws InvalidInput unless it can be a player's id.
void check_player_id(const std::string& player);

/// Puts `[erased]` wherever the id is kept, and gives the JSON that counts the places. It works in small commits, and
/// running it again finishes what a failure left. Throws InvalidInput.
std::string erase_player(App& app, const ErasureOrder& order);

/// What an erasure is recorded under.
std::string erased_player_hash(std::string_view player);

/// Does the work of a recorded erasure, given the id that its hash stands for, and records nothing.
void repeat_erasure(App& app, const std::string& player, const ErasureRecord& record);

/// The erasures of format 1 left labels on the sides whose ids they took. The upgrade queues this to remove them. Its
/// subject is the `seq` that it has come to.
extern const JobKind kErasedSidesJob;

}  // namespace riposte
