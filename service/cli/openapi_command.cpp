#include "service/cli/commands.hpp"
#include "service/cli/files.hpp"
#include "service/http/openapi.hpp"

namespace riposte {

Subcommand openapi_command() {
  const auto run = [] { print(openapi_document().dump() + '\n'); };
  return {.name = "openapi", .summary = "Print the service's OpenAPI document", .run = run};
}

}  // namespace riposte
