#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace riposte {

/// Something wrong in a document, and the JSON Pointer to it.
struct Fault {
  std::string pointer;
  std::string detail;

  bool operator==(const Fault&) const = default;
};

/// JSON that parses but is wrong.
class InvalidInput : public std::runtime_error {
 public:
  explicit InvalidInput(std::vector<Fault> faults);
  InvalidInput(std::string pointer, std::string detail);

  const std::vector<Fault>& faults() const { return faults_; }

 private:
  std::vector<Fault> faults_;
};

/// Gathers a document's faults, so that they are all reported at once, and each only once.
class Faults {
 public:
  void add(std::string pointer, std::string detail);
  /// Reports a name that is not among `known`, with the likely one.
  void add_unknown(std::string pointer, std::string_view kind, std::string_view name,
                   std::span<const std::string_view> known);

  /// Lets `change` rewrite each listed fault that `work` reports.
  void reword(const auto& work, const auto& change) {
    const std::size_t earlier = listed_.size();
    work();
    for (Fault& fault : std::span{listed_}.subspan(earlier)) change(fault);
  }

  /// It rises with each report, even of a fault that is known already.
  std::size_t count() const { return count_; }
  /// The faults up to the listing limit, and then one that counts the rest.
  std::vector<Fault> list() const;
  void throw_if_any() const;

 private:
  std::vector<Fault> listed_;
  std::size_t unlisted_ = 0;
  std::size_t count_ = 0;
};

/// `pointer` extended by one key, escaped as RFC 6901 says.
std::string pointer_to(std::string_view pointer, std::string_view key);

}  // namespace riposte
