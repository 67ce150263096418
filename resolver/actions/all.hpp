#pragma once

#include <type_traits>

#include "resolver/actions/add_buff.hpp"
#include "resolver/actions/cast.hpp"
#include "resolver/actions/damage.hpp"
#include "resolver/actions/heal.hpp"
#include "resolver/actions/if.hpp"
#include "resolver/actions/remove_buff.hpp"
#include "resolver/actions/resource.hpp"
#include "resolver/actions/revive.hpp"
#include "resolver/actions/set.hpp"

namespace riposte::actions {

template <class... Kinds>
struct List {
  static constexpr std::array<std::string_view, sizeof...(Kinds)> kNames{Kinds::kName...};

  /// Calls `visit` with a `std::type_identity` of each kind.
  static void for_each(const auto& visit) { (visit(std::type_identity<Kinds>{}), ...); }
};

using All = List<Damage, Heal, ChangeResource, AddBuff, RemoveBuff, Cast, Revive, Set, If>;

}  // namespace riposte::actions
