#include "core/algebra/modular_inverse.h"

#include <array>
#include <cstdint>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"

namespace pairingd::core {

namespace {

using Int128 = __int128;

// Numbers are signed, in radix 2^60, so that a round of 60 division steps ends
// by dropping one limb. Only the last limb carries a sign.
constexpr int kRadixBits = 60;
constexpr uint64_t kLimbMask = (uint64_t{1} << kRadixBits) - 1;
constexpr int kMaxBits = 1536;
// The cofactors grow by at most half a modulus a round, in at most 59 rounds.
constexpr int kGrowthBits = 6;
constexpr int kMaxLimbs = (kMaxBits + kGrowthBits) / kRadixBits + 1;
using Limbs = std::array<int64_t, kMaxLimbs>;

// 2^60 (f', g') = (u f + v g, q f + r g).
struct Transition {
  int64_t u, v, q, r;
};

Limbs ToLimbs(const uint64_t* words, int word_count, int limb_count) {
  const auto word = [&](int i) { return i < word_count ? words[i] : 0; };
  Limbs limbs{};
  for (int i = 0; i < limb_count; ++i) {
    const int bit = i * kRadixBits;
    const Uint128 pair = Uint128{word(bit / 64 + 1)} << 64 | word(bit / 64);
    limbs[i] = static_cast<uint64_t>(pair >> (bit % 64)) & kLimbMask;
  }
  return limbs;
}

// `limbs` is not negative.
void ToWords(const Limbs& limbs, int word_count, uint64_t* words) {
  const auto limb = [&](int i) -> Uint128 {
    return i < kMaxLimbs ? limbs[i] : 0;
  };
  for (int i = 0; i < word_count; ++i) {
    const int first = 64 * i / kRadixBits;
    const Uint128 pair = limb(first + 1) << kRadixBits | limb(first);
    words[i] = static_cast<uint64_t>(pair >> (64 * i % kRadixBits));
  }
}

// Takes half a round of division steps, which depend only on the low limbs of f
// and g. `zeta` is -1/2 less the paper's delta, so it is negative when that is
// positive. A row of the matrix fits in one word, as u + 2^32 v.
Transition HalfRound(uint64_t& f, uint64_t& g, int64_t& zeta) {
  uint64_t uv = 1;
  uint64_t qr = uint64_t{1} << 32;
  uint64_t odd = WordMask(g);
#pragma unroll 5
  for (int i = 0; i < kRadixBits / 2; ++i) {
    const uint64_t positive = ValueBarrier(zeta >> 63);
    const uint64_t swap = odd & positive;
    // An odd g gains f, or loses it if delta is positive. In that last case f
    // becomes the old g.
    const uint64_t sum = g + (((f ^ positive) - positive) & odd);
    f = SelectWord(swap, g, f);
    g = sum >> 1;
    qr += ((uv ^ positive) - positive) & odd;
    uv = (uv + (qr & swap)) << 1;
    zeta = static_cast<int64_t>(zeta ^ swap) - 1;
    odd = ValueBarrier(static_cast<int64_t>(sum << 62) >> 63);
  }
  const int64_t u = static_cast<int32_t>(uv);
  const int64_t q = static_cast<int32_t>(qr);
  return {u, static_cast<int64_t>(uv - u) >> 32, q,
          static_cast<int64_t>(qr - q) >> 32};
}

Transition Round(uint64_t f, uint64_t g, int64_t& zeta) {
  const Transition a = HalfRound(f, g, zeta);
  const Transition b = HalfRound(f, g, zeta);
  return {b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q,
          b.q * a.v + b.r * a.r};
}

// (a, b) = (t (a, b) + (m_a, m_b) p) / 2^60, a division that must be exact.
void Apply(const Transition& t, int64_t m_a, int64_t m_b, const Limbs& p,
           int count, Limbs& a, Limbs& b) {
  Int128 sum_a = 0;
  Int128 sum_b = 0;
  for (int i = 0; i < count; ++i) {
    sum_a += Int128{t.u} * a[i] + Int128{t.v} * b[i] + Int128{m_a} * p[i];
    sum_b += Int128{t.q} * a[i] + Int128{t.r} * b[i] + Int128{m_b} * p[i];
    if (i > 0) {
      a[i - 1] = static_cast<uint64_t>(sum_a) & kLimbMask;
      b[i - 1] = static_cast<uint64_t>(sum_b) & kLimbMask;
    }
    sum_a >>= kRadixBits;
    sum_b >>= kRadixBits;
  }
  a[count - 1] = static_cast<int64_t>(sum_a);
  b[count - 1] = static_cast<int64_t>(sum_b);
}

// sign * a + factor * p.
Limbs Combine(int64_t sign, const Limbs& a, int64_t factor, const Limbs& p,
              int count) {
  Limbs result{};
  Int128 sum = 0;
  for (int i = 0; i < count; ++i, sum >>= kRadixBits) {
    sum += Int128{sign} * a[i] + Int128{factor} * p[i];
    result[i] = static_cast<int64_t>(sum) & (i + 1 < count ? kLimbMask : -1);
  }
  return result;
}

}  // namespace

void InvertModulo(const BigUint& modulus, uint64_t* words) {
  const int bits = modulus.BitLength();
  ABSL_CHECK_LE(bits, kMaxBits);
  const int word_count = (bits + 63) / 64;
  // Wuille's bound for the steps that start from a delta of 1/2 ("Bounds on
  // divsteps iterations in safegcd"), rounded up.
  const int steps = (45907 * bits + 26313) / 19929 + 1;
  const int count = (bits + kGrowthBits) / kRadixBits + 1;
  const Limbs p = ToLimbs(modulus.data(), word_count, count);
  const uint64_t p_inverse = NegatedInverse(modulus.word(0));

  // Throughout, f = d x and g = e x modulo p, where x is the input.
  struct {
    Limbs f, g, d, e;
  } s = {p, ToLimbs(words, word_count, count), {0}, {1}};
  // The multiple of p that clears the low limb of u d + v e, nearest to zero.
  const auto clearing = [&](uint64_t u, uint64_t v) {
    constexpr int kSpare = 64 - kRadixBits;
    return static_cast<int64_t>((u * s.d[0] + v * s.e[0]) * p_inverse
                                << kSpare) >>
           kSpare;
  };
  int64_t zeta = -1;
  for (int done = 0; done < steps; done += kRadixBits) {
    const Transition t = Round(s.f[0], s.g[0], zeta);
    Apply(t, 0, 0, p, count, s.f, s.g);
    Apply(t, clearing(t.u, t.v), clearing(t.q, t.r), p, count, s.d, s.e);
  }

  // Now f is 1 or -1, unless x was zero, and then so is d. Halve the range of
  // f d until it is the least residue.
  s.d = Combine(s.f[count - 1] >> 63 | 1, s.d, 0, p, count);
  for (int64_t factor = 1 << (kGrowthBits - 1); factor > 0; factor /= 2) {
    s.d = Combine(1, s.d, -factor * (s.d[count - 1] >> 63 | 1), p, count);
  }
  s.d = Combine(1, s.d, -(s.d[count - 1] >> 63), p, count);
  ToWords(s.d, word_count, words);
  Wipe(&s, sizeof(s));
}

}  // namespace pairingd::core
