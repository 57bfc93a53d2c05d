// Points written as sum:POINTS, against a running server.

#include <fstream>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/server_process.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using ::absl::BytesToHexString;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// Sums of the points [1]g1, [2]g1 and [3]g1.
class SumTest : public testing::Test {
 protected:
  // The first line of output, or of the error.
  std::string Run(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Ctl(server_.address(), words, input);
    if (!outcome.lines.empty()) return outcome.lines[0];
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    return outcome.err;
  }

  std::string Times(const std::string& scalar) const {
    return Run({"multiply", "--g1", "generator", "--scalar", scalar});
  }

  std::string Total(const std::string& sum, std::string_view input = "") const {
    return Run({"multiply", "--g1", sum}, input);
  }

  static std::string File(const std::string& name, std::string_view text) {
    const std::string path = testing::TempDir() + "/" + name;
    std::ofstream(path, std::ios::binary) << text;
    return "@" + path;
  }

  const ServerProcess server_ = ServerProcess::Start(kServerBinary).value();
  const std::string one_ = Times("1"), two_ = Times("2"), three_ = Times("3");
  const std::string sum_ = absl::StrCat("sum:", one_, ",", two_, ",", three_);
};

TEST_F(SumTest, StandsWhereverAPointDoes) {
  EXPECT_EQ(Total(sum_), Times("6"));
  EXPECT_EQ(Total("fixed:" + sum_ + ",include=05"), Times("4"));
  EXPECT_EQ(Total(sum_ + ",include=06,scalars=7, 0x100," +
                  std::string(70, '0') + "1"),
            Times("0x203"));
  EXPECT_EQ(Run({"multiply", "--public", "--g1", sum_, "--scalar", "2"}),
            Times("c"));
  const std::string longer =
      Run({"convert", "--g1", two_, "--encoding", "eip2537"});
  EXPECT_EQ(Run({"convert", "--g1", absl::StrCat("sum:", longer, ",", longer)}),
            Times("4"));

  const std::string q = Run({"multiply", "--g2", "hash:a"});
  const std::string twice = absl::StrCat("sum:", q, ",", q);
  EXPECT_EQ(Run({"pair", "--g1", sum_, "--g2", twice}),
            Run({"blind", "--g1", one_, "--g2", q, "--exponent", "c"}));
  EXPECT_EQ(
      Run({"check", "--public", "--left", sum_, q, "--right", three_, twice}),
      "true");
  EXPECT_EQ(
      Run({"check", "--public", "--left", sum_, q, "--right", two_, twice}),
      "false");
}

TEST_F(SumTest, ReadsListsFromFiles) {
  const std::string points = File(
      "points", absl::StrCat("\xef\xbb\xbf", "0x", one_, "\r\n\r\n ", two_));
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string_view("0x10\r\n1\r\n2\r\n")) {
    utf16 += {c, '\0'};
  }
  const std::string sum = absl::StrCat("sum:", points, ",", three_);
  EXPECT_EQ(Total(sum + ",scalars=" + File("scalars", utf16)), Times("0x18"));
  EXPECT_EQ(
      Total(sum + ",scalars=@-,include=" + File("bits", "03\n"), "5\n1\n9\n"),
      Times("7"));
}

TEST_F(SumTest, TakesEveryFormOfANumber) {
  EXPECT_EQ(Total(sum_ + ",scalars=dec:100,-le:0a00,-0"), Times("0x50"));
  EXPECT_EQ(Total(sum_ + ",scalars=" + File("signed", "-1\ndec:-10\n0xa\n")),
            Times("9"));
  // -(r + 1) is -1.
  std::string above = LoadVectors("bls12-381").order;
  ++above.back();
  const std::string sum =
      absl::StrCat(sum_, ",scalars=-", BytesToHexString(above), ",1,1");
  EXPECT_THAT(Total(sum), HasSubstr("SCALAR_NOT_REDUCED"));
  EXPECT_EQ(Run({"multiply", "--g1", sum, "--allow_unreduced_scalars"}),
            Times("4"));
}

TEST_F(SumTest, NamesTheEntryAtFault) {
  const std::string identity = "c0" + std::string(94, '0');
  const std::string order = BytesToHexString(LoadVectors("bls12-381").order);
  const struct {
    std::string sum;
    std::string message;
  } cases[] = {
      {"sum:", "--g1, point #1: no hex digits"},
      {sum_ + ",", "--g1, point #4: no hex digits"},
      {sum_ + "," + File("empty", "\n"), "--g1, point #4: no hex digits"},
      {sum_ + ",@missing", "--g1, point #4: cannot read"},
      {"sum:00", "--g1, point #1: has one byte"},
      {sum_ + "00", "--g1, point #3: a G1 point of bls12-381 has"},
      {sum_ + two_, "--g1, point #3: has 96 bytes, but the first has 48"},
      {sum_ + "," + File("bad", one_ + "\nc0ffeeg"),
       "--g1, point #5: character 7"},
      {sum_ + "," + identity + ",include=01", "--g1, point #4: "},
      {sum_ + ",scalars=1,c0ffeeg,3", "--g1, scalar #2: character 7"},
      {sum_ + ",scalars=" + File("decimal", "1\n1500\n3\n"),
       "--g1, scalar #2: could be hex or decimal"},
      {sum_ + ",[1,2", "--g1, point #4: a list of coordinates is"},
      {sum_ + ",scalars=1,2," + order, "--g1, scalar #3: "},
      {sum_ + ",scalars=1" + order + ",2,3", "--g1, scalar #1: is longer"},
      {sum_ + ",scalars=1,2",
       "--g1: a sum takes one scalar for each point, not 2 for 3"},
      {sum_ + ",scalars=1,2,3,4",
       "--g1: a sum takes one scalar for each point, not 4"},
      {sum_ + ",scalars=", "--g1, scalar #1: no hex digits"},
      {sum_ + ",scalars=1,scalars=2", "--g1: scalars= is given twice"},
      {sum_ + ",scalar=c0ffee", "--g1: after its points, a sum takes only"},
      {"sum:scalars=1", "--g1: a sum starts with its points"},
      {sum_ + ",include=", "--g1, include: no hex digits"},
      {sum_ + ",include=1,3", "--g1: include= takes one string"},
      {sum_ + ",include=08", "--g1, include: "},
      {sum_ + ",include=00", "--g1: "},
  };
  for (const auto& [sum, message] : cases) {
    EXPECT_THAT(Total(sum), AllOf(StartsWith("pairingctl: " + message),
                                  Not(HasSubstr("c0ffee"))));
  }
  EXPECT_THAT(
      Run({"multiply", "--suite", "x", "--g1", sum_ + ",scalars=1,2,3"}),
      HasSubstr("UNKNOWN_SUITE"));
}

TEST_F(SumTest, GoesInALineOfABatchButNamesNoFile) {
  const auto check = [&](std::string_view sum, std::string_view more = "") {
    return absl::Substitute(
        R"({"op":"check","left":[["$0","hash:a"]],"right":[["$1","hash:a"]]$2})"
        "\n",
        sum, three_, more);
  };
  const std::string file = File("key", three_);
  const Outcome outcome = Ctl(
      server_.address(), {"batch", "--public"},
      check(sum_ + ",include=03") + check(sum_) +
          check(sum_ + ",scalars=0,0,1", R"(,"public":false)") +
          check("sum: " + file) + check(sum_ + ",scalars=" + file) +
          check(sum_ + ",include=" + file) + R"({"op":"pair","public":true})");
  const auto no_file = HasSubstr("cannot come from a file");
  EXPECT_THAT(
      outcome.lines,
      testing::ElementsAre(kTrue, R"({"equal":false})", kTrue, no_file, no_file,
                           no_file, HasSubstr("public: is not a key of pair")));
}

}  // namespace
}  // namespace pairingd::test
