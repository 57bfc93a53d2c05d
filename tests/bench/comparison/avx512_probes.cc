#include "tests/bench/comparison/avx512_probes.h"

#include "core/algebra/ternary_codec.h"
#include "core/kernel/avx512/target.h"
#include "core/papers/ternary_parameters.h"
#include "core/suite/parameters/ssp_1536.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/algebra/binary_field.h"
#include "core/algebra/field.h"
#include "core/kernel/avx512/binary_limbs.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/kernel/avx512/ternary_field.h"

namespace pairingd::bench {
namespace {

template <core::Field F>
class Avx512Products final : public FieldProducts {
 public:
  void SetOperands(const std::string& a, const std::string& b) override {
    Read(a, a_);
    Read(b, b_);
  }

  std::string Products() const override {
    std::string bytes(kCount * F::kBytes, 0);
    auto* const out = reinterpret_cast<uint8_t*>(bytes.data());
    for (size_t i = 0; i < kSets; ++i) {
      products_[i].ToBytes(
          core::BytesOut<F>::Strided(out + i * kSetBytes, F::kBytes));
    }
    return bytes;
  }

  void Multiply() override {
    for (size_t i = 0; i < kSets; ++i) products_[i] = a_[i] * b_[i];
  }

 private:
  static constexpr size_t kSets = kCount / F::kLanes;
  static constexpr size_t kSetBytes = F::kLanes * F::kBytes;
  static_assert(kCount % F::kLanes == 0);

  static void Read(const std::string& bytes, F* elements) {
    ABSL_CHECK(bytes.size() == kCount * F::kBytes);
    const auto* const in = reinterpret_cast<const uint8_t*>(bytes.data());
    for (size_t i = 0; i < kSets; ++i) {
      F::FromBytes(core::BytesIn<F>::Strided(in + i * kSetBytes, F::kBytes),
                   &elements[i]);
    }
  }

  F a_[kSets], b_[kSets], products_[kSets];
};

template <int kM>
using Avx512Ternary =
    core::Avx512TernaryField<typename core::Ss3Params<kM>::Modulus>;

}  // namespace

void Avx512IssueIfma() {
  constexpr int kChains = 16;
  __m512i sums[kChains] = {};
  const __m512i factor = _mm512_set1_epi64(0x9e3779b97f4a7);
  for (int i = 0; i < kProbeInstructions; i += kChains) {
#pragma unroll
    for (int j = 0; j < kChains; ++j) {
      asm volatile("vpmadd52luq %1, %1, %0" : "+v"(sums[j]) : "v"(factor));
    }
  }
}

}  // namespace pairingd::bench
PAIRINGD_END_AVX512

namespace pairingd::bench {

std::unique_ptr<FieldProducts> Avx512Ss397Products() {
  return std::make_unique<Avx512Products<Avx512Ternary<97>>>();
}

std::unique_ptr<FieldProducts> Avx512Ss3509Products() {
  return std::make_unique<Avx512Products<Avx512Ternary<509>>>();
}

std::unique_ptr<FieldProducts> Avx512Ss21223Products() {
  using F = core::BinaryField<core::Avx512BinaryLimbs, 1223, 255>;
  return std::make_unique<Avx512Products<F>>();
}

std::unique_ptr<FieldProducts> Avx512Ssp1536Products() {
  using F = core::Avx512PrimeField<core::Ssp1536Params::kPrime>;
  return std::make_unique<Avx512Products<F>>();
}

void CountCycles() {
  uint64_t sum = 1;
  for (int i = 0; i < kProbeInstructions; i += 16) {
    asm volatile(".rept 16; add %0, %0; .endr" : "+r"(sum) : : "cc");
  }
}

}  // namespace pairingd::bench
