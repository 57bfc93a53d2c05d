#include "tests/bench/papers/ternary_operands.h"

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/papers/columns.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {
namespace {

constexpr int kExponents = 4;
constexpr int kChainLength = 64;

}  // namespace

TernaryOperands::TernaryOperands(int m, bool avx512) : served_(m, avx512) {
  const core::Suite& suite = served_.suite();
  const core::Order& order = suite.order();
  std::mt19937_64 random(m);
  for (int i = 0; i < kExponents; ++i) {
    std::string bytes(2 * order.bytes(), 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    exponents_.push_back(core::BigUint::FromBytes(bytes) % order.value());
  }
  k_ = {ScalarOf(suite, exponents_[0].ToBytes(order.bytes()))};
  p_ = MultiplyAll(suite.g1(), {suite.g1().generator()}, k_);
  q_ = MultiplyAll(suite.g1(), p_, k_);
  value_ = PairAll(suite, p_, q_);
}

std::string TernaryOperands::Point() const {
  return EncodeAll(served_.suite().g1(), p_, core::Encoding::kUncompressed)[0];
}

std::string TernaryOperands::Value(core::Encoding encoding) const {
  return EncodeAll(served_.suite().gt(), value_, encoding)[0];
}

Operation TernaryOperands::Pairing(core::gps::PairingProbe& probe) const {
  probe.Load(Point(), EncodeAll(served_.suite().g1(), q_,
                                core::Encoding::kUncompressed)[0]);
  return [&probe] { probe.Pair(); };
}

Operation TernaryOperands::ServedPairing() const {
  return [this] { PairAll(served_.suite(), p_, q_); };
}

Operation TernaryOperands::ServedPower() const {
  return [this] { MultiplyAll(served_.suite().gt(), value_, k_); };
}

Operation TernaryOperands::ServedMultiple() const {
  return [this] { MultiplyAll(served_.suite().g1(), p_, k_); };
}

Cell Latency(std::string label, core::gps::FieldProbe& probe,
             core::gps::FieldOperation operation, double printed) {
  return {std::move(label),
          [&probe, operation] { probe.Repeat(operation, kChainLength); },
          printed, 1000.0 / kChainLength};
}

}  // namespace pairingd::bench
