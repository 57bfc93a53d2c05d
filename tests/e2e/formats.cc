#include "tests/e2e/formats.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/modulus.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

std::string Permute(std::string_view full, const std::array<int, 12>& order) {
  const size_t size = full.size() / order.size();
  std::string bytes;
  for (const int position : order) bytes += full.substr(position * size, size);
  return bytes;
}

std::string Gnark(std::string_view full) {
  return Permute(full, {11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}

// These four take ZCash's uncompressed form, or EIP-197's.

bool IsIdentity(const SuiteVectors& suite, std::string_view xy) {
  return HasZcashFlags(suite) ? xy.front() == 0x40
                              : xy == std::string(xy.size(), '\0');
}

bool HasLargerY(const SuiteVectors& suite, std::string_view xy) {
  const std::string_view y = xy.substr(xy.size() / 2);
  const std::string p = FromHex(suite.parameters.at("p"));
  std::string minus_y;
  for (size_t at = 0; at < y.size(); at += p.size()) {
    minus_y += Modulus(p).Negate(y.substr(at, p.size()));
  }
  return y > minus_y;
}

// arkworks writes each coordinate backwards.
std::string ToArkworks(const SuiteVectors& suite, std::string_view xy,
                       bool compressed) {
  const std::string_view x = xy.substr(0, xy.size() / 2);
  const std::string_view y = xy.substr(x.size());
  std::string bytes(x.rbegin(), x.rend());
  if (!compressed) bytes.append(y.rbegin(), y.rend());
  if (IsIdentity(suite, xy)) {
    return std::string(bytes.size() - 1, '\0') + '\x40';
  }
  if (HasLargerY(suite, xy)) bytes.back() |= '\x80';
  return bytes;
}

std::string ToGnarkCompressed(const SuiteVectors& suite, std::string_view xy) {
  std::string x(xy.substr(0, xy.size() / 2));
  x.front() |= IsIdentity(suite, xy)   ? '\x40'
               : HasLargerY(suite, xy) ? '\xc0'
                                       : '\x80';
  return x;
}

}  // namespace

std::vector<v1::Encoding> ValueEncodings(const SuiteVectors& suite) {
  std::vector encodings = {v1::ENCODING_T2, v1::ENCODING_FULL};
  if (!suite.pair.front().value.t6.empty()) {
    encodings.insert(encodings.begin(), v1::ENCODING_T6);
  }
  if (suite.suite.starts_with("bls12") || suite.suite == "bn254") {
    encodings.push_back(v1::ENCODING_GNARK);
    encodings.push_back(v1::ENCODING_ARKWORKS);
  }
  if (suite.suite == "bls12-381") encodings.push_back(v1::ENCODING_BLST);
  if (suite.suite == "sakke-1024") encodings.push_back(v1::ENCODING_RFC6508);
  if (suite.suite == "sm9") encodings.push_back(v1::ENCODING_SM9);
  return encodings;
}

std::vector<v1::PointEncoding> PointEncodings(const SuiteVectors& suite) {
  std::vector encodings = {v1::POINT_ENCODING_COMPRESSED,
                           v1::POINT_ENCODING_UNCOMPRESSED};
  if (suite.suite == "bn254") std::ranges::reverse(encodings);
  if (suite.suite == "bls12-381") {
    encodings.push_back(v1::POINT_ENCODING_EIP2537);
  }
  if (suite.suite == "bls12-377" || suite.suite == "bn254") {
    encodings.push_back(v1::POINT_ENCODING_ARKWORKS_COMPRESSED);
    encodings.push_back(v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED);
  }
  return encodings;
}

std::string EncodeValue(const SuiteVectors& suite, const ValueVector& value,
                        v1::Encoding encoding) {
  switch (encoding) {
    case v1::ENCODING_FULL:
      return value.full;
    case v1::ENCODING_T2:
      return value.t2;
    case v1::ENCODING_T6:
      return value.t6;
    case v1::ENCODING_GNARK:
      return Gnark(value.full);
    case v1::ENCODING_BLST:
      return Permute(value.full, {0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11});
    case v1::ENCODING_SM9:
      return Permute(value.full, {11, 10, 3, 2, 5, 4, 7, 6, 9, 8, 1, 0});
    case v1::ENCODING_ARKWORKS: {
      std::string bytes = Gnark(value.full);
      std::ranges::reverse(bytes);
      return bytes;
    }
    case v1::ENCODING_RFC6508: {
      const Modulus p(FromHex(suite.parameters.at("p")));
      return p.IsReduced(value.t2) ? p.Invert(value.t2) : value.t2;
    }
    default:
      return value.t6.empty() ? value.t2 : value.t6;
  }
}

std::string ToEip2537(std::string_view uncompressed) {
  constexpr size_t kSize = 48;
  const size_t count = uncompressed.size() / kSize;
  const std::string padding(16, '\0');
  if (uncompressed.front() == 0x40) return std::string(count * 64, '\0');
  std::string bytes;
  for (size_t i = 0; i < count; ++i) {
    // In G2, the two coefficients of a coordinate change places.
    const size_t position = count == 4 ? i ^ 1 : i;
    absl::StrAppend(&bytes, padding,
                    uncompressed.substr(position * kSize, kSize));
  }
  return bytes;
}

bool HasZcashFlags(const SuiteVectors& suite) {
  return suite.suite.starts_with("bls12");
}

int FlagBits(const SuiteVectors& suite) {
  if (suite.suite == "bn254") return 0xc0;
  return HasZcashFlags(suite) ? 0xe0 : 0;
}

bool IsCompressed(v1::PointEncoding encoding) {
  return encoding == v1::POINT_ENCODING_COMPRESSED ||
         encoding == v1::POINT_ENCODING_ARKWORKS_COMPRESSED;
}

bool IsArkworks(v1::PointEncoding encoding) {
  return encoding == v1::POINT_ENCODING_ARKWORKS_COMPRESSED ||
         encoding == v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED;
}

std::string FromUncompressed(const SuiteVectors& suite,
                             std::string_view uncompressed,
                             v1::PointEncoding encoding) {
  if (encoding == v1::POINT_ENCODING_EIP2537) return ToEip2537(uncompressed);
  if (encoding == v1::POINT_ENCODING_COMPRESSED) {
    ABSL_CHECK_EQ(suite.suite, "bn254");
    return ToGnarkCompressed(suite, uncompressed);
  }
  return IsArkworks(encoding)
             ? ToArkworks(suite, uncompressed, IsCompressed(encoding))
             : std::string(uncompressed);
}

ValueVector IdentityValue(const SuiteVectors& suite) {
  const auto zero = std::ranges::find(suite.blind, std::string(1, '\0'),
                                      &BlindVector::exponent);
  ABSL_CHECK(zero != suite.blind.end());
  return zero->value;
}

std::string IdentityPoint(const SuiteVectors& suite, v1::Group group) {
  std::string zeros((group == v1::GROUP_G1 ? suite.g1 : suite.g2).size(), '\0');
  if (suite.suite == "bn254") return zeros;
  if (HasZcashFlags(suite)) return "\xc0" + zeros.substr(1);
  return zeros.substr(0, 1);
}

}  // namespace pairingd::test
