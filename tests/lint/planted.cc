// Faults that clang-tidy must find although tools/tidy_scope.cc narrows its
// walk: one for each way in which our code meets a library's.

#include "tests/lint/planted.h"

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

// Next: modernize-use-using
typedef int Global;

namespace pairingd::test {

// Next: misc-unused-using-decls
using std::pair;

// Next: bugprone-forward-declaration-namespace
class PairRequest;

// Next: readability-identifier-naming
class lower_case {};

class Fixture : public testing::Test {
  // Next: modernize-use-override
  void SetUp() {}
};

TEST(InMacro, UsesAfterMove) {
  std::string from = "text";
  const std::string to = std::move(from);
  // Next: bugprone-use-after-move
  EXPECT_EQ(from, to);
  EXPECT_EQ(Half(2), 2);
}

// Only the body of emplace_back shows that the first is read and the second
// changed.
// Next: performance-unnecessary-value-param
void Keep(std::string read, std::string changed) {
  struct Clearer {
    explicit Clearer(std::string& text) { text.clear(); }
  };
  std::vector<std::string>().emplace_back(read);
  std::vector<Clearer>().emplace_back(changed);
}

}  // namespace pairingd::test

template <>
struct std::hash<pairingd::test::Fixture> {
  size_t operator()(const std::string& text) const {
    // Next: readability-container-size-empty
    return text.size() == 0;
  }
};
