#include "resolver/api/ruleset_reference.hpp"

namespace riposte {

void write_ruleset_reference(JsonWriter& out, std::string_view name, std::int64_t version, std::string_view hash) {
  out.begin_object();
  if (name.empty()) {
    out.key("name").null().key("version").null();
  } else {
    out.member("name", name).member("version", version);
  }
  out.member("hash", hash).end_object();
}

}  // namespace riposte
