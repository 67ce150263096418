#include "service/http/routes.hpp"
#include "service/retention/erase.hpp"

namespace riposte {
namespace {

Reply delete_player_everywhere(const Call& call) {
  return {erase_player(call.app, {.player = call.path.at("player"),
                                  .kept_tags = call.query.all("keep_tag"),
                                  .also = call.query.all("also"),
                                  .dry_run = call.query.flag("dry_run"),
                                  .author = call.author()})};
}

}  // namespace

void add_erasure_routes(Router& router) { router.add("DELETE /v1/players/{player}", delete_player_everywhere); }

}  // namespace riposte
