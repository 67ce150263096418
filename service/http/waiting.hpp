#pragma once

#include <chrono>

#include "resolver/json/writer.hpp"
#include "service/app/topics.hpp"
#include "service/http/call.hpp"
#include "service/http/descriptor.hpp"

namespace riposte {

/// The answer as things stand, and whether it is the one that the caller waits for.
struct PollResult {
  Reply reply;
  bool ready = false;
};

/// It runs after its handler has returned, on any thread, so it captures by value everything but the App.
using Poll = std::function<PollResult()>;

/// Answers with `poll` as soon as that is ready, or when the call's `?wait=` seconds have passed. It looks again
/// whenever `topic` is published, and holds no thread in between.
Reply answer_when_ready(const Call& call, std::string topic, const Poll& poll);

/// The same for something that is made in the background. `write_state` writes it as it stands, and tells whether it is
/// done, which gives 200.
Reply answer_when_done(const Call& call, std::string topic, int status_until_then,
                       std::function<bool(JsonWriter&)> write_state);

/// A request that is put aside.
class Waiting {
 public:
  Waiting(Topics& topics, std::string topic, std::chrono::seconds patience, Poll poll);

  /// It becomes readable when it is time to `poll`.
  int descriptor() const { return timer_.get(); }
  /// Gives the answer, unless there is more waiting to do. Throws what `poll` throws.
  std::optional<Reply> poll();
  /// Makes it time to `poll`, and that answer.
  void cut_short();

 private:
  void wake_in(std::chrono::nanoseconds delay) const;

  Poll poll_;
  std::chrono::steady_clock::time_point deadline_;
  Descriptor timer_;
  Topics::Subscription subscription_;
};

}  // namespace riposte
