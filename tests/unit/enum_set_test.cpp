#include "resolver/core/enum_set.hpp"

#include "tests/support/catch.hpp"

namespace riposte::test {
namespace {

enum class Wide : std::uint8_t { kCount = 200 };

std::vector<int> members_of(const EnumSet<Wide>& set) {
  std::vector<int> members;
  for (int i = 0; i < static_cast<int>(Wide::kCount); ++i) {
    if (set.contains(static_cast<Wide>(i))) members.push_back(i);
  }
  return members;
}

TEST_CASE("an enum set tells apart values that are 64 apart") {
  EnumSet<Wide> set;
  for (const int value : {0, 63, 64, 199}) set.add(static_cast<Wide>(value));
  CHECK(members_of(set) == std::vector{0, 63, 64, 199});

  EnumSet<Wide> other;
  other.add(static_cast<Wide>(128));
  set |= other;
  set.remove(static_cast<Wide>(64));
  CHECK(members_of(set) == std::vector{0, 63, 128, 199});
}

}  // namespace
}  // namespace riposte::test
