#pragma once

#include <string_view>
#include <vector>

#include "resolver/json/json.hpp"

namespace riposte::tables {

/// What may stand at a path of a ruleset, by the ruleset's JSON Schema. Under an action it is what any kind allows.
class Shape {
 public:
  /// The parts of a ruleset that hold definitions by id, those that declare names for columns first.
  static const std::vector<std::string_view>& sections();
  /// A definition in one of them.
  static Shape entry_of(std::string_view section);

  Shape member(std::string_view key) const;
  Shape item() const;
  /// The keys that an object here may have, if they are not the user's own.
  std::vector<std::string_view> keys() const;

  bool number = false;
  bool boolean = false;
  bool text = false;
  /// Text for people, with no syntax of its own.
  bool prose = false;
  /// An id is as likely as a number, so `007` keeps its zeros.
  bool may_be_id = false;
  bool list = false;
  bool object = false;
  bool own_keys = false;
  bool anything = false;

 private:
  void add(const Json& schema);

  std::vector<const Json*> schemas_;
};

}  // namespace riposte::tables
