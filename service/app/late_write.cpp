#include "service/app/late_write.hpp"

#include <utility>

namespace riposte {

LateWrite::LateWrite(Database& database, Database::Work work, std::function<void()> then)
    : database_(database), work_(std::move(work)), then_(std::move(then)) {}

void LateWrite::start(std::function<void()> ended, std::size_t in_line) {
  auto note_end = [this, ended = std::move(ended)](std::exception_ptr failure) {
    failure_ = std::move(failure);
    ended();
  };
  database_.start_write(work_, std::move(note_end), in_line);
}

void LateWrite::finish() {
  if (failure_) std::rethrow_exception(failure_);
  then_();
}

void LateWrite::run() {
  database_.write(work_);
  then_();
}

}  // namespace riposte
