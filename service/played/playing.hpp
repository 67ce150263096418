#pragma once

#include "service/played/viewing.hpp"

namespace riposte {

inline bool has_control(const Request& request, Control control) {
  return request.control[0] == control || request.control[1] == control;
}

/// Whether its choices are still to be made. One that brings its own commands is only resolved.
inline bool is_for_playing(const Request& request) {
  return !request.commands && (has_control(request, Control::kCommands) || has_control(request, Control::kClient));
}

/// Stores such a battle, which was read from `document`, as `waiting` or `issued`; or as `finished`, if it ends before
/// anyone has a choice. The receipts of this and the next are for `view_receipt`.
Viewed start_playing(App& app, const Request& request, Json document, const Viewing& viewing, const Once& once);

/// Throws InvalidInput if the command is illegal, and a Problem with status 409 if it comes too late.
Viewed give_command(App& app, std::string_view id, const Json& document, const Viewing& viewing, const Once& once);

/// The forecast of a command. It refuses as `give_command` does, and changes nothing.
std::string preview_command(App& app, std::string_view id, const Json& document);

/// Plays a client's commands, finishes its battle, and gives the verdict. The receipt is the battle's id.
std::string verify_battle(App& app, std::string_view id, const Json& document, const Once& once);

/// The verdict on a battle that has been verified.
std::string verdict_document(App& app, std::string_view id);

/// Starts the thread that ends the battles whose deadline has passed.
void start_deadline_keeper(App& app);

}  // namespace riposte
