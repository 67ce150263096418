#include "service/search/filter_query.hpp"

#include "resolver/core/text.hpp"
#include "service/search/filters.hpp"

namespace riposte {

BattleFilter filter_of(const Query& query) {
  BattleFilter filter;
  Faults faults;
  for (const std::string_view name : kFilterNames) {
    for (const std::string& value : query.all(name)) {
      if (const auto fault = add_filter(filter, name, value)) {
        faults.add("", "query parameter " + quote(name) + " " + *fault);
      }
    }
  }
  if (const auto fault = check_result_filter(filter)) faults.add("", "query parameter 'result' " + *fault);
  faults.throw_if_any();
  return filter;
}

}  // namespace riposte
