#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "service/http/descriptor.hpp"

namespace riposte {

/// A client's non-blocking socket, and the bytes received but not yet used.
class ClientSocket {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  /// The most that a request's line and headers may take together.
  static constexpr std::size_t kHeadLimit = 32'768;

  explicit ClientSocket(int descriptor) : socket_(descriptor) {}

  int descriptor() const { return socket_.get(); }

  /// Takes what has arrived, without waiting. False once the client has gone.
  bool receive();
  void discard_input() { used_ = input_.size(); }
  /// Takes a request's line and headers once they are all here, or more than kHeadLimit of them.
  std::optional<std::string> take_head();

  /// Waits for at least a byte. Gives 0 when the client has gone or the deadline has passed.
  std::size_t read(std::span<char> into, Deadline deadline);
  /// Sends both parts, in one system call when they fit.
  bool write(std::string_view first, std::string_view second, Deadline deadline);

 private:
  bool wait_for(short event, Deadline deadline) const;

  Descriptor socket_;
  std::string input_;
  /// How much of `input_` has been used.
  std::size_t used_ = 0;
};

}  // namespace riposte
