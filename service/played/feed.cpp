#include "service/played/feed.hpp"

#include "resolver/log/result_writer.hpp"
#include "resolver/log/stored/result_blob.hpp"
#include "service/battles/battles.hpp"
#include "service/search/search.hpp"

namespace riposte {
namespace {

void write_finish(Connection& db, JsonWriter& out, const BattleFinish& entry) {
  write_finished_battle(db, out, require_battle_row(db, entry.battle_id), entry.finished_at);
}

void write_finish_event(App& app, JsonWriter& out, const std::string& subject) {
  app.db.read([&](Connection& db) {
    const std::optional<BattleFinish> entry = store::find_finish(db, subject);
    if (!entry) throw std::runtime_error("the battle has been deleted");
    write_finish(db, out, *entry);
  });
}

}  // namespace

constinit const EventKind kBattleFinished{"battle.finished", write_finish_event};

void write_finished_battle(Connection& db, JsonWriter& out, const BattleRow& row, Time finished_at) {
  write_listed_head(out.begin_object(), row);
  out.member("finished_at", time_text(finished_at));
  try {
    write_summary(out, decode_summary(open_blob(db, row).content.result));
  } catch (const DamagedBlob&) {
    // One battle must not stop the feed for good.
    out.member("outcome", row.outcome).member("rounds", row.rounds).member("damaged", true);
  }
  out.end_object();
}

void announce_finish(Connection& db, const BattleRow& battle, const BattleFinish& entry) {
  store::insert_finish(db, battle.seq, entry);
  store::queue_event(db, kBattleFinished.type, battle.id, battle.id, entry.finished_at);
}

Polled list_finishes(App& app, const Page& page) {
  app.feeds.catch_up();
  return app.db.read([&](Connection& db) {
    const FeedPage feed{db, store::kFinishesFeed, page};
    return feed.document(store::finishes_after(db, feed.after(), page.fetch()),
                         [&](JsonWriter& out, const BattleFinish& row) { write_finish(db, out, row); });
  });
}

}  // namespace riposte
