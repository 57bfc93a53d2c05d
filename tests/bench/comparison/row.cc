#include "tests/bench/comparison/row.h"

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/log/absl_log.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"
#include "tests/support/subprocess.h"

namespace pairingd::bench {
namespace {

// Runs a program, and returns the lines that it printed.
std::vector<std::string> Output(const std::vector<std::string>& command,
                                std::string_view input = "") {
  const auto process = test::Subprocess::Start(command, input);
  ABSL_QCHECK_OK(process.status());
  ABSL_QCHECK((*process)->Wait(absl::InfiniteDuration()) == 0)
      << absl::StrJoin(command, " ") << " failed: " << (*process)->Stderr();
  std::vector<std::string> lines =
      absl::StrSplit((*process)->Stdout(), '\n', absl::SkipEmpty());
  ABSL_QCHECK(!lines.empty()) << command[0] << " printed nothing";
  return lines;
}

void AppendHex(std::string* out, const std::string& bytes) {
  out->append(absl::BytesToHexString(bytes));
}

}  // namespace

Operands Trial::Draw(std::string_view suite, size_t count) const {
  return {core::FindSuite(suite)->Create(kernel), count};
}

Contest Interleave(int rounds, Contest contest) {
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < contest.size(); ++i) {
      Contestant& next = contest[round % 2 == 0 ? i : contest.size() - 1 - i];
      next.figures.push_back(next.measure());
    }
  }
  // These refer to operands that the contest outlives.
  for (Contestant& contestant : contest) contestant.measure = nullptr;
  return contest;
}

Contestant InProcess(const Trial& trial, size_t items,
                     std::function<void()> pass) {
  pass();
  return {"pairingd", [=, pass = std::move(pass)] {
            return TimeEach(ThreadTime, trial.seconds, items, pass);
          }};
}

Contestant Peer(const Trial& trial, std::string_view program,
                std::string_view work, const std::vector<Item>& items,
                std::vector<std::string> expected) {
  const std::string path = absl::StrCat("tests/bench/peers/", program);
  const std::string name = Output({path}).front();
  const std::vector<std::string> command = {path, std::string(work),
                                            std::to_string(trial.seconds)};
  std::string input;
  for (const Item& item : items) {
    absl::StrAppend(&input, absl::StrJoin(item, " ", AppendHex), "\n");
  }
  return {name, [=, expected = std::move(expected)] {
            const std::vector<std::string> lines = Output(command, input);
            double microseconds = 0;
            ABSL_QCHECK(absl::SimpleAtod(lines.front(), &microseconds)) << name;
            std::vector<std::string> results(lines.size() - 1);
            for (size_t i = 0; i < results.size(); ++i) {
              ABSL_QCHECK(absl::HexStringToBytes(lines[i + 1], &results[i]))
                  << name;
            }
            CheckAgreement(name, results, expected);
            return microseconds;
          }};
}

Contestant Aside(Contestant contestant) {
  contestant.aside = true;
  return contestant;
}

Contestant Limit(double limit) {
  return {"the limit", [limit] { return limit; }};
}

std::vector<Item> Zip(const std::vector<std::vector<std::string>>& columns) {
  std::vector<Item> items(columns.front().size());
  for (const std::vector<std::string>& column : columns) {
    for (size_t i = 0; i < items.size(); ++i) items[i].push_back(column.at(i));
  }
  return items;
}

std::string Verdict(bool equal) { return {static_cast<char>(equal)}; }

void CheckAgreement(std::string_view who, const std::vector<std::string>& found,
                    const std::vector<std::string>& expected) {
  if (found.size() != expected.size()) {
    ABSL_LOG(QFATAL) << who << " gives " << found.size() << " results, not "
                     << expected.size();
  }
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i] == expected[i]) continue;
    ABSL_LOG(QFATAL) << who << " disagrees on item " << i << ": "
                     << absl::BytesToHexString(found[i]) << " against "
                     << absl::BytesToHexString(expected[i]);
  }
}

}  // namespace pairingd::bench
