#include "tests/bench/papers/cesena.h"

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/group/group_law.h"
#include "core/kernel/kernel.h"
#include "core/papers/cesena/odd_variety.h"
#include "core/papers/cesena/pairings.h"
#include "core/papers/cesena/prime_variety.h"
#include "core/papers/cesena/ternary_variety.h"
#include "core/papers/cesena/tzv.h"
#include "core/torus/quotient_group.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/timing.h"
#include "tests/support/vectors.h"

namespace pairingd::bench {
namespace {

using core::cesena::Method;
using core::cesena::Pairings;

struct Row {
  const char* name;
  // Without one, the row times Pairings::RepeatLastTzvLoop.
  std::optional<Method> method;
  // On a 2 GHz Core 2. Zero where the paper has no figure.
  double printed_microseconds = 0;
};

constexpr Row kRows[] = {
    {"t_l", Method::kTateOnL, 3318},
    {"t_N", Method::kTateOnN, 2234},
    {"η", Method::kEta, 2659},
    {"η, halving", Method::kEtaByHalving, 2557},
    {"η_T", Method::kEtaT, 1436},
    {"η_T, halving", Method::kEtaTByHalving, 1371},
    {"a_opt", Method::kOptimalAte, 1408},
    {"t_σ", Method::kTateBySigma, 3281},
    {"t_TZV", Method::kTzv, 2517},
    {"t_TZV, stored multiples", Method::kTzvWithStoredMultiples},
    {"t_TZV, three loops in turn", Method::kTzvInThreeLoops},
    {"t_TZV, one loop of the three", std::nullopt},
};
constexpr size_t kServedRow = 5;
static_assert(kRows[kServedRow].method == Method::kEtaTByHalving);

// The microseconds for one pairing by each row, with all lanes full.
std::vector<double> Measure(Pairings& pairings) {
  const test::PairVector pair = test::LoadVectors("tz2-103").pair[1];
  pairings.SetOperands(std::vector(pairings.lanes(), pair.g1),
                       std::vector(pairings.lanes(), pair.g2));
  std::vector<Operation> operations;
  for (const Row& row : kRows) {
    operations.emplace_back([&] {
      row.method ? pairings.Compute(*row.method) : pairings.RepeatLastTzvLoop();
    });
  }
  std::vector<double> times = MicrosecondsOfEach(operations);
  for (double& time : times) time /= pairings.lanes();
  return times;
}

std::string Cell(double time, double baseline) {
  if (time == 0) return "";
  return absl::StrFormat("%s (%.2f)", Figure(time), time / baseline);
}

void PrintTable1(std::ostream& out) {
  std::vector<std::string> headings = {"", "printed", "portable"};
  std::vector<std::vector<double>> columns(1);
  for (const Row& row : kRows) columns[0].push_back(row.printed_microseconds);
  columns.push_back(Measure(*core::cesena::CreatePortablePairings()));
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    headings.emplace_back("avx512");
    columns.push_back(Measure(*core::cesena::CreateAvx512Pairings()));
  }

  Table table("Table 1: µs a pairing on tz2-103 (and times η_T with halving)",
              headings);
  for (size_t i = 0; i < std::size(kRows); ++i) {
    std::vector<std::string> cells = {kRows[i].name};
    for (const std::vector<double>& column : columns) {
      cells.push_back(Cell(column[i], column[kServedRow]));
    }
    table.AddRow(cells);
  }
  table.Print(out);
}

constexpr const char* kOddRows[] = {"t_l", "t_TZV", "t_TZV, stored multiples",
                                    "t_TZV, one loop of the r", "served loop"};

// The microseconds for one pairing by each of kOddRows.
template <typename Variety>
std::vector<double> MeasureOdd() {
  using Tzv = core::cesena::Tzv<Variety>;
  using Value = typename Variety::Value;
  constexpr int kLast = Variety::kR - 1;
  const auto p =
      core::cesena::PointOrDie<Variety>(test::FromHex(Variety::kGenerator));
  const auto r = Variety::Conjugate(p, 1);
  const auto multiples = Tzv::StoreMultiples(p);
  std::array<Value, Variety::kR> factors;
  for (int i = 0; i < kLast; ++i) factors[i] = Tzv::Factor(p, r, i);
  const auto finish = [](const Value& h) {
    Keep(core::Normalize<core::QuotientGroup<Value>>(h));
  };
  return MicrosecondsOfEach({
      [&] { finish(core::cesena::PlainTate<Variety>(p, r)); },
      [&] { finish(Tzv::Pair(p, r)); },
      [&] { finish(Tzv::Pair(multiples, r)); },
      [&] {
        factors[kLast] = Tzv::Factor(p, r, kLast);
        finish(Tzv::Combine(factors));
      },
      [&] { finish(Variety::PairByServedLoop(p, r)); },
  });
}

void PrintOddVarieties(std::ostream& out) {
  const std::vector<double> ternary =
      MeasureOdd<core::cesena::TernaryVariety>();
  const std::vector<double> prime = MeasureOdd<core::cesena::PrimeVariety>();
  Table table("Lemmas 2 and 3: µs a pairing, portable (and times t_l)",
              {"", "E_5 over F_3^19", "E_3 over F_p"});
  for (size_t i = 0; i < std::size(kOddRows); ++i) {
    table.AddRow(
        {kOddRows[i], Cell(ternary[i], ternary[0]), Cell(prime[i], prime[0])});
  }
  table.Print(out);
}

}  // namespace

void PrintCesenaTables(std::ostream& out) {
  PrintTable1(out);
  PrintOddVarieties(out);
}

}  // namespace pairingd::bench
