#include "core/curve/hash/hash_input.h"

// OpenSSL's newer interface allocates memory for every hash.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/hash_function.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

namespace {

constexpr size_t kSeedBytes = 32;
constexpr int kSecurityBits = 128;

// Keccak-256 takes this many bytes at a time.
constexpr size_t kKeccakRate = 136;

// Both functions give 32 bytes.
using Digest = std::array<char, SHA256_DIGEST_LENGTH>;
using Parts = std::initializer_list<std::string_view>;

template <size_t kSize>
std::string_view View(const std::array<char, kSize>& bytes) {
  return {bytes.data(), kSize};
}

Digest Sha256(Parts parts) {
  SHA256_CTX state;
  SHA256_Init(&state);
  for (const std::string_view part : parts) {
    SHA256_Update(&state, part.data(), part.size());
  }
  Digest digest;
  SHA256_Final(reinterpret_cast<uint8_t*>(digest.data()), &state);
  return digest;
}

Digest Keccak256(Parts parts) {
  static const EVP_MD* const keccak =
      EVP_MD_fetch(nullptr, "KECCAK-256", nullptr);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(
      EVP_MD_CTX_new(), EVP_MD_CTX_free);
  ABSL_CHECK(state != nullptr && EVP_DigestInit(state.get(), keccak));
  for (const std::string_view part : parts) {
    ABSL_CHECK(EVP_DigestUpdate(state.get(), part.data(), part.size()));
  }
  Digest digest;
  ABSL_CHECK(EVP_DigestFinal(
      state.get(), reinterpret_cast<uint8_t*>(digest.data()), nullptr));
  return digest;
}

// Divides a big-endian integer in place, and returns the remainder.
int DivideInPlace(std::string& number, int divisor) {
  int remainder = 0;
  for (char& byte : number) {
    remainder = remainder << 8 | static_cast<uint8_t>(byte);
    byte = static_cast<char>(remainder / divisor);
    remainder %= divisor;
  }
  return remainder;
}

// Writes the coefficient whose digits, in base p, are those of `sample`.
void SampleCoefficient(const FieldShape& field, std::string sample,
                       std::span<uint8_t> out) {
  if (field.characteristic > 3) {
    const BigUint residue = BigUint::FromBytes(sample) % field.characteristic;
    std::ranges::copy(residue.ToBytes(out.size()), out.begin());
    return;
  }
  const int p = field.characteristic.word(0);
  const int digits_in_byte = p == 2 ? 8 : 5;
  for (size_t i = 0; i < out.size(); ++i) {
    const int digits =
        std::min<int>(digits_in_byte, field.m - i * digits_in_byte);
    int radix = 1;
    for (int j = 0; j < digits; ++j) radix *= p;
    out[out.size() - 1 - i] = DivideInPlace(sample, radix);
  }
}

}  // namespace

std::string ExpandMessageXmd(const HashInput& input, size_t size) {
  ABSL_CHECK_LE(size, 255 * sizeof(Digest));
  const bool keccak = input.function == HashFunction::kKeccak256;
  const auto hash = keccak ? Keccak256 : Sha256;
  const std::string_view dst = input.dst;
  if (dst.size() > 255) {  // Section 5.3.3.
    const Digest short_dst = hash({"H2C-OVERSIZE-DST-", dst});
    return ExpandMessageXmd({input.message, View(short_dst), input.function},
                            size);
  }
  const std::array dst_size = {static_cast<char>(dst.size())};
  const std::array<char, kKeccakRate> zeros = {};
  const std::string_view z_pad =
      View(zeros).substr(0, keccak ? kKeccakRate : SHA256_CBLOCK);
  const std::array size_and_zero = {static_cast<char>(size >> 8),
                                    static_cast<char>(size), '\0'};
  const Digest b_0 =
      hash({z_pad, input.message, View(size_and_zero), dst, View(dst_size)});

  std::string out(size, 0);
  Digest b_i = {};
  for (size_t at = 0; at < size; at += b_i.size()) {
    for (size_t j = 0; j < b_i.size(); ++j) b_i[j] ^= b_0[j];
    const std::array i = {static_cast<char>(at / b_i.size() + 1)};
    b_i = hash({View(b_i), View(i), dst, View(dst_size)});
    View(b_i).copy(&out[at], size - at);
  }
  return out;
}

HashCandidates::HashCandidates(const FieldShape& field, const HashInput& input)
    : field_(&field),
      dst_(input.dst),
      seed_(ExpandMessageXmd(input, kSeedBytes)) {
  const int bits =
      (BigUint::Power(field.characteristic, field.m) - 1).BitLength();
  sample_bytes_ = (bits + kSecurityBits + 7) / 8;
}

void HashCandidates::NextVartime(PointBytes* point) {
  const std::string uniform =
      ExpandMessageXmd({seed_ + BigUint(counter_++).ToBytes(4), dst_},
                       field_->degree * sample_bytes_ + 1);
  const size_t size = field_->coefficient_bytes;
  for (int i = 0; i < field_->degree; ++i) {
    SampleCoefficient(*field_, uniform.substr(i * sample_bytes_, sample_bytes_),
                      std::span(point->x).subspan(i * size, size));
  }
  point->y.fill(0);
  point->compressed = true;
  point->sign = uniform.back() & 1;
}

}  // namespace pairingd::core
