#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "resolver/log/event.hpp"
#include "resolver/log/views.hpp"

namespace riposte {

/// Text by symbol. A fresh log shares its ruleset's table, which may be large, and adds only its own few names.
class Names {
 public:
  using Table = std::vector<std::string>;

  Names() = default;
  Names(std::shared_ptr<const Table> shared, Table own) : shared_(std::move(shared)), own_(std::move(own)) {}

  std::size_t size() const { return shared_size() + own_.size(); }
  const std::string& operator[](Symbol symbol) const {
    const std::size_t index = index_of(symbol);
    return index < shared_size() ? (*shared_)[index] : own_[index - shared_size()];
  }

 private:
  std::size_t shared_size() const { return shared_ ? shared_->size() : 0; }

  std::shared_ptr<const Table> shared_;
  Table own_;
};

/// A battle's events and all that they refer to. It can be read without the ruleset or the engine.
struct Log {
  std::vector<Event> events;
  std::vector<Detail> details;
  /// For an event that shows whole units, `Event::details` is a slice of these instead.
  std::vector<UnitView> views;
  Names names;
  IdVector<UnitId, std::string> unit_ids;

  std::span<const Detail> details_of(const Event& event) const {
    return std::span{details}.subspan(event.details.begin, event.details.size());
  }
  std::span<const UnitView> views_of(const Event& event) const {
    return std::span{views}.subspan(event.details.begin, event.details.size());
  }
};

/// A run of a longer log's events. It ends with a turn's or a round's end only if the log does.
struct LogPart {
  Log log;
  /// The place in the whole log of its first event.
  Seq first = 0;
  Seq whole_size = 0;
};

}  // namespace riposte
