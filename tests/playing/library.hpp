#pragma once

#include <memory>
#include <string>

#include "resolver/capi/riposte.h"
#include "tests/support/scenario.hpp"

// The C interface, with its handles and text owned.
namespace riposte::test {

struct Reply {
  riposte_status status;
  std::string text;

  Json json() const { return Json::parse(text); }
  /// "ok", or why not.
  std::string reason() const { return status == RIPOSTE_OK ? "ok" : json().at("reason").text(); }
  /// The first fault, as "POINTER: DETAIL".
  std::string fault() const;
  /// Throws if the call failed.
  const std::string& ok() const;
};

Reply call(auto function, auto... arguments) {
  char* out = nullptr;
  const riposte_status status = function(arguments..., &out);
  const std::unique_ptr<char, decltype(&riposte_free_text)> owned{out, riposte_free_text};
  return {status, out};
}

using LoadedRules = std::shared_ptr<riposte_rules>;

LoadedRules load_rules(const Json& ruleset);

class Embedded {
 public:
  Embedded(LoadedRules rules, const Json& request);
  /// Under the request's inline rules.
  explicit Embedded(const Json& request) : Embedded(load_rules(request.at("ruleset")), request) {}

  riposte_battle* handle() const { return battle_.get(); }
  const riposte_rules* rules() const { return rules_.get(); }

  bool waiting() const { return riposte_is_waiting(handle()) == 1; }
  Reply command(const std::string& text) const { return call(riposte_command, handle(), text.c_str()); }
  /// Plays a command that must be accepted.
  void play(const std::string& text) const { command(text).ok(); }
  /// Gives the first usable option, with no targets, to every question that is left.
  void play_out() const;
  /// Saves the battle, frees it, and restores it.
  void reload();

  std::string options() const { return call(riposte_options, handle()).ok(); }
  std::string events(std::uint64_t first = 0) const { return call(riposte_events, handle(), first).ok(); }
  std::string result() const { return call(riposte_result, handle()).ok(); }
  std::string save() const { return call(riposte_save, handle()).ok(); }
  Json claim() const { return Json::parse(call(riposte_claim, handle()).ok()); }
  std::string digest() const { return text_at(Json::parse(result()), "digest"); }

  /// "TURN UNIT KIND" for each open question.
  Lines questions() const;
  /// The first question's options, each as "SKILL: TARGETS" or "SKILL: REASON".
  Lines choices() const;
  /// The events of these types as sentences.
  Lines log(Words types) const;

 private:
  LoadedRules rules_;
  std::unique_ptr<riposte_battle, decltype(&riposte_free_battle)> battle_{nullptr, riposte_free_battle};
};

/// The command that takes an option, with no targets, and with its first cell if it lists any.
Json command_for(const Json& question, const Json& option);

/// The request with these sides taking commands.
Json commanded(Json request, Words sides);

}  // namespace riposte::test
