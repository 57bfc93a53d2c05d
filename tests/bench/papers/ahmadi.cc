#include "tests/bench/papers/ahmadi.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ostream>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/algebra/binary_field.h"
#include "core/base/big_uint.h"
#include "core/kernel/kernel.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/ahmadi/basis_change.h"
#include "core/papers/ahmadi/binary_comb.h"
#include "core/papers/ahmadi/chain_inverse.h"
#include "core/papers/ahmadi/normal_basis.h"
#include "core/papers/ahmadi/pairing_types.h"
#include "core/papers/ahmadi/polynomial_basis.h"
#include "core/papers/ahmadi/short_multiplier.h"
#include "core/papers/counting_field.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/papers/ahmadi_fields.h"
#include "tests/bench/papers/ahmadi_kernel.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {

namespace {

using core::BigUint;
using core::ahm::Method;
using core::ahm::Outcome;
using core::ahm::PairingType;

// One cell of Table 1. `printed` has the paper's times from gcc and icc.
struct Timed {
  std::string label;
  Operation operation = {};
  std::string_view printed = {};
  int lanes = 1;
};
using Column = std::vector<Timed>;

template <typename Modulus>
Column TernaryColumn() {
  constexpr int kM = Modulus::kDegree;
  using Polynomial = core::ahm::PolynomialBasis<Modulus>;
  using Normal = core::ahm::NormalBasis<kM>;
  using Element = typename Polynomial::Element;
  const auto sample = [](int seed) {
    using Served = core::PortableTernaryField<Modulus>;
    std::array<uint64_t, Served::kWords> planes;
    SampleOf<Served>(seed).Store({planes.data()});
    return Element::Load(planes.data());
  };

  Column column;
  const auto add = [&](std::string label, auto step, std::string_view at_239,
                       std::string_view at_509) {
    column.push_back({std::move(label), Chain(sample(1), sample(2), step),
                      kM == 239 ? at_239 : at_509});
  };
  const auto unary = [](auto function) {
    return [function](const Element& x, const Element&) { return function(x); };
  };
  // The sum keeps an inversion from going back and forth between two operands.
  const auto stirred = [](auto function) {
    return [function](const Element& x, const Element& y) {
      return function(x) + y;
    };
  };

  add(
      "add", [](const Element& x, const Element& y) { return x + y; },
      ".05/.04", ".09/.07");
  add("multiply, comb", Polynomial::CombProductVartime, "5.0/4.2", "15.5/12.8");
  add("multiply, Karatsuba and comb", Polynomial::SplitProductVartime, "", "");
  add("cube", unary(Polynomial::CubeVartime), ".32/.30", ".70/.66");
  add("cube root", unary(Polynomial::CubeRootVartime), "1.6/1.2", "2.5/1.7");
  add("invert, Itoh-Tsujii", stirred(Polynomial::ChainInverseVartime),
      "137/122", "575/508");
  add("invert, Euclid", stirred(Polynomial::EuclideanInverseVartime), "55/46",
      "213/190");
  add("normal: multiply, Ning-Yin", Normal::NingYinProduct, "21.0/17.2",
      "98.7/74.3");
  add("normal: multiply, Theorem 5", Normal::Theorem5Product, "16.2/14.2",
      "74.5/58.8");
  add("normal: multiply, ring mapping", Normal::RingProductVartime, "13.9/11.5",
      "58.1/52.0");
  add("normal: cube", unary([](const Element& x) { return Normal::Cube(x); }),
      ".04/.02", ".07/.04");
  add("normal: invert, Itoh-Tsujii", stirred([](const Element& x) {
        return core::ahm::ChainInverse<kM>(x, Normal::RingProductVartime,
                                           Normal::Cube);
      }),
      "195/171", "1034/829");
  add("change of basis", unary([](const Element& x) {
        return core::ahm::BasisChange<Modulus>::Get().ToNormal(x);
      }),
      "", "");
  return column;
}

// The first two of `rows`, which is all that the paper has.
Column BinaryColumn(size_t rows, const ServedField& portable) {
  using F = core::BinaryField<core::PortableBinaryLimbs, 1223, 255>;
  Column column(rows);
  column[0] = {"", portable.add, ".06/.06"};
  column[1] = {"",
               Chain(SampleOf<F>(1), SampleOf<F>(2),
                     core::ahm::BinaryCombProductVartime<F>),
               "17.9/15.6"};
  return column;
}

void AddServed(std::string_view kernel, const ServedFields& fields,
               std::array<Column, 3>& columns) {
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const auto& [name, operation] :
         {std::pair{"multiply", fields[i].multiply},
          {"cube", fields[i].cube},
          {"invert", fields[i].invert}}) {
      columns[i].push_back({absl::StrCat("served, ", kernel, ": ", name),
                            operation, "", fields[i].lanes});
    }
  }
}

void PrintTable1(std::ostream& out) {
  const ServedFields portable =
      AhmadiFields<core::PortableTernaryField, core::PortableBinaryLimbs>();
  std::array<Column, 3> columns = {TernaryColumn<core::ahm::Modulus239>(),
                                   TernaryColumn<core::ahm::Modulus509>()};
  columns[2] = BinaryColumn(columns[0].size(), portable[2]);
  AddServed("portable", portable, columns);
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    AddServed("avx512", Avx512AhmadiFields(), columns);
  }

  std::vector<Operation> operations;
  for (size_t row = 0; row < columns[0].size(); ++row) {
    for (const Column& column : columns) {
      if (column[row].operation) operations.push_back(column[row].operation);
    }
  }
  const std::vector<double> times = MicrosecondsOfEach(operations);

  Table table("Table 1: field arithmetic, in ns (printed: µs, from gcc/icc)",
              {"", "F_3^239", "F_3^509", "F_2^1223"});
  auto time = times.begin();
  for (size_t row = 0; row < columns[0].size(); ++row) {
    std::vector<std::string> cells = {columns[0][row].label};
    for (const Column& column : columns) {
      const Timed& cell = column[row];
      cells.push_back(
          cell.operation
              ? Beside(1e3 * *time++ / kChainLength / cell.lanes, cell.printed)
              : "");
    }
    table.AddRow(std::move(cells));
  }
  table.Print(out);
}

// One column of Table 2.
class Counter {
 public:
  // The paper counts a square as a product, except in characteristic 2.
  Counter(std::unique_ptr<PairingType> type, bool free_squares)
      : type_(std::move(type)), free_squares_(free_squares) {
    // NOLINTNEXTLINE(bugprone-random-generator-seed)
    std::mt19937 random(1);
    for (int i = 0; i < kMultipliers; ++i) {
      std::string bytes(type_->order().ByteLength() + 8, 0);
      for (char& byte : bytes) byte = static_cast<char>(random());
      full_.push_back(BigUint::FromBytes(bytes) % type_->order());
      short_.push_back(core::ahm::ShortMultiplierVartime(
          bytes.substr(0, core::ahm::kShortMultiplierBits / 8)));
    }
  }

  double Pairing(bool fixed) const {
    return Products(type_->PairVartime(point_, point_, fixed).work);
  }

  enum Group { kPoints, kValues };
  enum Base { kUnknown, kFixed };
  enum Length { kFull, kShort };

  double Multiple(Group group, Base base, Length length, Method method) const {
    const std::vector<BigUint>& ks = length == kFull ? full_ : short_;
    const Outcome outcome = group == kPoints
                                ? type_->MultiplyVartime(point_, ks, method)
                                : type_->PowerVartime(value_, ks, method);
    return Products(outcome.work) / kMultipliers +
           (base == kFixed ? 0 : Products(outcome.precomputation));
  }

 private:
  static constexpr int kMultipliers = 32;

  double Products(const core::OperationCounts& counts) const {
    return counts.products + (free_squares_ ? 0 : counts.squarings);
  }

  std::unique_ptr<PairingType> type_;
  bool free_squares_;
  std::string point_ = type_->generator();
  std::string value_ = type_->PairVartime(point_, point_, false).results[0];
  std::vector<BigUint> full_;
  std::vector<BigUint> short_;
};

void PrintTable2(std::ostream& out) {
  using enum Counter::Group;
  using enum Counter::Base;
  using enum Counter::Length;
  const Counter one(core::ahm::CreateTypeI(), /*free_squares=*/false);
  const Counter two(core::ahm::CreateTypeII(), /*free_squares=*/true);
  const Counter three(core::ahm::CreateTypeIII(), /*free_squares=*/false);
  Table table("Table 2: products in F_q, counted (printed)",
              {"", "I: ssp-1536", "II: ss2-1223", "III: ss3-509"});
  table.AddRow({"pairing", Beside(one.Pairing(false), "6912"),
                Beside(two.Pairing(false), "4284"),
                Beside(three.Pairing(false), "3825")});
  table.AddRow({"pairing, P fixed", Beside(one.Pairing(true), "4096"), "", ""});

  struct Row {
    std::string label;
    Counter::Group group;
    Counter::Base base;
    Method type_one;
    // Type I; type II, full and short; type III, full and short.
    std::array<std::string_view, 5> printed;
  };
  constexpr Method kComb = {Method::kTwoTableComb, 5};
  const auto naf = [](int width) { return Method{Method::kNaf, width}; };
  const Row rows[] = {
      {"rP", kPoints, kUnknown, naf(5), {"2602", "1895", "447", "1259", "498"}},
      {"rP, P fixed",
       kPoints,
       kFixed,
       kComb,
       {"745", "1832", "384", "1016", "324"}},
      {"α^r",
       kValues,
       kUnknown,
       {Method::kLucas},
       {"512", "1895", "447", "2518", "996"}},
      {"α^r, α fixed",
       kValues,
       kFixed,
       kComb,
       {"199", "1832", "384", "2032", "648"}}};
  for (const auto& [label, group, base, type_one, printed] : rows) {
    table.AddRow(
        {label, Beside(one.Multiple(group, base, kFull, type_one), printed[0]),
         Beside(two.Multiple(group, base, kFull, naf(5)), printed[1]),
         Beside(three.Multiple(group, base, kFull, naf(4)), printed[3])});
    // With a fixed base the printed figures are those of width 4, although the
    // paper's footnote says 3.
    table.AddRow({label + ", short r", "",
                  Beside(two.Multiple(group, base, kShort, naf(5)), printed[2]),
                  Beside(three.Multiple(group, base, kShort,
                                        naf(base == kFixed ? 4 : 3)),
                         printed[4])});
  }
  table.Print(out);
}

// Table 2's operations as the server runs them, in a batch that fills the
// lanes.
void PrintServedTimes(core::Kernel kernel, std::ostream& out) {
  std::array<std::vector<std::string>, 3> rows = {
      {{"pairing"}, {"rP"}, {"α^r"}}};
  for (const std::string_view name : {"ssp-1536", "ss2-1223", "ss3-509"}) {
    const std::unique_ptr<core::Suite> suite =
        core::FindSuite(name)->Create(kernel);
    const std::vector<core::Element> points(suite->lanes(),
                                            suite->g1().generator());
    const std::vector<core::Element> values = PairAll(*suite, points, points);
    // The time does not depend on the multiplier.
    const std::vector<core::Scalar> scalars(suite->lanes(),
                                            ScalarOf(*suite, "r"));
    const std::vector<double> times = MicrosecondsOfEach(
        {[&] { Keep(PairAll(*suite, points, points)); },
         [&] { Keep(MultiplyAll(suite->g1(), points, scalars)); },
         [&] { Keep(MultiplyAll(suite->gt(), values, scalars)); }});
    for (size_t i = 0; i < rows.size(); ++i) {
      rows[i].push_back(Figure(times[i] / suite->lanes()));
    }
  }
  Table table(absl::StrCat("The served suites on the ", KernelName(kernel),
                           " kernel, in µs"),
              {"", "I: ssp-1536", "II: ss2-1223", "III: ss3-509"});
  for (std::vector<std::string>& row : rows) table.AddRow(std::move(row));
  table.Print(out);
}

}  // namespace

void PrintAhmadiTables(std::ostream& out) {
  PrintTable1(out);
  PrintTable2(out);
  for (const core::Kernel kernel : core::SupportedKernels()) {
    PrintServedTimes(kernel, out);
  }
}

}  // namespace pairingd::bench
