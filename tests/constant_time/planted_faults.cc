#include "tests/constant_time/planted_faults.h"

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/constant_time/checker.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {
namespace {

// Keeps the optimiser from dropping a fault.
volatile uint64_t sink;

// Hides from the optimiser what `words` points to, and how much.
const uint64_t* Hidden(const uint64_t* words) {
  const uint64_t* volatile hidden = words;
  return hidden;
}

// No fault: the control.
void PlantedMask(uint64_t secret) {
  sink = core::SelectWord(core::WordMask(secret), sink, 1);
}

void PlantedBranch(uint64_t secret) {
  if ((secret & 1) != 0) sink = 1;
}

void PlantedIndex(uint64_t secret) {
  std::array<uint64_t, 16> table = {};
  core::MemoryBarrier(table.data());
  sink = table[secret % table.size()];
}

// An index that only memcpy sees.
void PlantedCopy(uint64_t secret) {
  std::array<std::array<uint64_t, 8>, 16> table = {};
  core::MemoryBarrier(table.data());
  std::array<uint64_t, 8> entry = table[secret % table.size()];
  core::MemoryBarrier(entry.data());
  sink = entry[0];
}

// A branch on a bit that the secret reaches only by carries.
void PlantedCarry(uint64_t secret) {
  const core::Uint128 product = core::Uint128{secret} * core::ValueBarrier(3);
  if ((core::ValueBarrier(product >> 64) & 1) != 0) sink = 1;
}

// A choice that the code generator is free to make a branch.
void PlantedSelect(uint64_t secret) {
  const uint64_t a = sink;
  const uint64_t b = sink;
  sink = (secret & 1) != 0 ? a : b;
}

void PlantedDivision(uint64_t secret) { sink = secret / core::ValueBarrier(3); }

using LongArgument = std::array<uint64_t, 128>;

// The attributes keep its argument whole, and passed by value.
[[gnu::noinline, gnu::used]] void PlantedArgumentBranch(LongArgument words) {
  if ((words.back() & 1) != 0) sink = 1;
}

// A branch on the far end of an argument.
void PlantedArgument(uint64_t secret) {
  LongArgument words;
  words.fill(secret);
  PlantedArgumentBranch(words);
}

// A branch on a bit that only the workings of an intrinsic make secret.
[[gnu::target("avx512ifma")]] void PlantedAvx512Product(uint64_t secret) {
  const __m512i high = _mm512_madd52hi_epu64(
      __m512i{}, _mm512_set1_epi64(secret & 0xffff000000000),
      _mm512_set1_epi64(sink | 1 << 20));
  if ((high[0] & 1) != 0) sink = 1;
}

// A branch on a lane that a shuffle brought a secret to.
[[gnu::target("avx512f")]] void PlantedAvx512Shuffle(uint64_t secret) {
  const __m512i moved =
      _mm512_permutexvar_epi64(_mm512_set1_epi64(core::ValueBarrier(1)),
                               _mm512_maskz_set1_epi64(2, secret));
  if ((moved[0] & 1) != 0) sink = 1;
}

// A mask that decides which words are read.
[[gnu::target("avx512f")]] void PlantedAvx512Load(uint64_t secret) {
  std::array<uint64_t, 8> table = {};
  __m512i words = _mm512_maskz_loadu_epi64(secret, Hidden(table.data()));
  core::MemoryBarrier(&words);
}

// A result that the checker no longer follows.
void PlantedLoss(uint64_t secret) {
  MarkPublic(&secret, sizeof(secret));
  RequireSecret("a planted result", std::as_bytes(std::span(&secret, 1)));
}

struct Fault {
  std::string_view name;
  void (*commit)(uint64_t secret);
};

constexpr Fault kFaults[] = {
    {"Mask", PlantedMask},
    {"Branch", PlantedBranch},
    {"Index", PlantedIndex},
    {"Copy", PlantedCopy},
    {"Carry", PlantedCarry},
    {"Select", PlantedSelect},
    {"Division", PlantedDivision},
    {"Argument", PlantedArgument},
    {"Avx512Product", PlantedAvx512Product},
    {"Avx512Shuffle", PlantedAvx512Shuffle},
    {"Avx512Load", PlantedAvx512Load},
    {"Loss", PlantedLoss},
};

}  // namespace

bool CommitFault(const core::Suite& suite, std::string_view name) {
  const Fault* const fault = std::ranges::find(kFaults, name, &Fault::name);
  if (fault == std::end(kFaults)) return false;
  const core::Element multiple = core::MultiplyAll(
      suite.g1(), {suite.g1().generator()}, {RandomScalar(suite)})[0];
  fault->commit(multiple.words[0]);
  return true;
}

}  // namespace pairingd::test
