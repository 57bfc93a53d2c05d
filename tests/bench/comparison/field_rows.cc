// The rows for one product, with its reduction, in a suite's base field.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "core/papers/ternary_parameters.h"
#include "core/suite/parameters/ssp_1536.h"
#include "tests/bench/comparison/avx512_probes.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/operands.h"

namespace pairingd::bench {
namespace {

// Enough products that reading the clock between passes costs nothing.
constexpr int kRepeats = 256;

// A field as the peers take it.
struct PeerField {
  std::string work;
  std::string modulus;
  // From the wire format.
  std::function<std::string(std::string_view)> convert;
  // The first is the yardstick.
  std::vector<std::string> peers;
};

// From the wire format, to a byte for each coefficient, lowest first.
auto Coefficients(int characteristic, int per_byte, int degree) {
  return [=](std::string_view bytes) {
    std::string coefficients;
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
      int rest = static_cast<uint8_t>(*byte);
      for (int i = 0; i < per_byte; ++i, rest /= characteristic) {
        coefficients.push_back(static_cast<char>(rest % characteristic));
      }
    }
    return coefficients.substr(0, degree);
  };
}

template <int kM>
PeerField TernaryField() {
  std::string modulus(kM + 1, 0);
  modulus[kM] = 1;
  for (const auto& term : core::Ss3Params<kM>::Modulus::kTail) {
    modulus[term.exponent] = static_cast<char>((term.coefficient + 3) % 3);
  }
  return {
      "ternary_product", modulus, Coefficients(3, 5, kM), {"flint", "pari"}};
}

PeerField BinaryField(int m, int j) {
  std::string modulus(m + 1, 0);
  modulus[m] = modulus[j] = modulus[0] = 1;
  return {"binary_product", modulus, Coefficients(2, 8, m), {"ntl", "pari"}};
}

PeerField PrimeField() {
  return {"prime_product",
          core::Ssp1536Params::kPrime.ToBytes(1536 / 8),
          [](std::string_view bytes) { return std::string(bytes); },
          {"gmp"}};
}

Contest Products(const Trial& trial, std::string_view suite,
                 FieldProducts& products, const PeerField& field) {
  constexpr size_t kCount = FieldProducts::kCount;
  // A compressed point is one byte, and then an element of the field.
  const Operands o = trial.Draw(suite, kCount);
  std::string a, b;
  for (size_t i = 0; i < kCount; ++i) {
    a += o.p_bytes[i].substr(1);
    b += o.q_bytes[i].substr(1);
  }
  products.SetOperands(a, b);
  Contest contest = {InProcess(trial, kRepeats * kCount, [&] {
    for (int i = 0; i < kRepeats; ++i) products.Multiply();
  })};

  const auto for_peers = [&](const std::string& elements) {
    std::vector<std::string> list =
        absl::StrSplit(elements, absl::ByLength(elements.size() / kCount));
    for (std::string& element : list) element = field.convert(element);
    return list;
  };
  const std::vector<Item> items =
      Zip({std::vector(kCount, field.modulus), for_peers(a), for_peers(b)});
  for (const std::string& peer : field.peers) {
    contest.push_back(
        Peer(trial, peer, field.work, items, for_peers(products.Products())));
    contest.back().aside = peer != field.peers.front();
  }
  return Interleave(trial.rounds, contest);
}

Row FieldRow(const std::string& suite, std::string work, double speedup,
             std::unique_ptr<FieldProducts> (*create)(), PeerField field) {
  return {"field/" + suite,
          std::move(work),
          {Avx512(speedup)},
          [=, field = std::move(field)](const Trial& trial) {
            return Products(trial, suite, *create(), field);
          },
          "µs",
          suite};
}

}  // namespace

std::vector<Row> FieldRows() {
  return {
      FieldRow("ss3-97", "Product in F_3^97", 60, Avx512Ss397Products,
               TernaryField<97>()),
      FieldRow("ss3-509", "Product in F_3^509", 35, Avx512Ss3509Products,
               TernaryField<509>()),
      FieldRow("ss2-1223", "Product in F_2^1223", 80, Avx512Ss21223Products,
               BinaryField(1223, 255)),
      FieldRow("ssp-1536", "1536-bit product in lanes", 6,
               Avx512Ssp1536Products, PrimeField()),
  };
}

}  // namespace pairingd::bench
