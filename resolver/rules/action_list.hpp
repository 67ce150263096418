#pragma once

#include "resolver/rules/action.hpp"
#include "resolver/rules/definition.hpp"

namespace riposte {

/// It is compiled anew wherever it is run, so nothing here is played.
struct NamedActions : Definition {
  static constexpr std::string_view kName = "named_actions";
  static constexpr std::string_view kDoc =
      "Actions for `run` actions to share. They mean what they would if they were written out in its place.";

  std::vector<Identifier> parameters;
  ActionList actions;

  void describe(auto& field) {
    field.optional("parameters", parameters,
                   "Names for its arguments. A formula reads one as `NAME`, and `$NAME` stands for one that is an id.");
    field.required("actions", actions, "What it does.");
    field.labels(tags);
  }
};

/// These two are read when the list is written out.
struct ListName {};
struct ListArguments {};

}  // namespace riposte
