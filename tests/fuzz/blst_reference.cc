#include "tests/fuzz/blst_reference.h"

#include <blst.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"

namespace pairingd::blst_reference {
namespace {

using core::Encoding;
using core::Verdict;

constexpr size_t kValueBytes = 576;

const uint8_t* In(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}
uint8_t* Out(std::string& bytes) {
  return reinterpret_cast<uint8_t*>(bytes.data());
}

struct G1 {
  using Affine = blst_p1_affine;
  using Point = blst_p1;
  static constexpr size_t kBytes = kG1Bytes;
  static constexpr auto kAdd = blst_p1_add_or_double;
  static constexpr auto kCompress = blst_p1_compress;
  static constexpr auto kContains = blst_p1_affine_in_g1;
  static constexpr auto kDeserialize = blst_p1_deserialize;
  static constexpr auto kFromAffine = blst_p1_from_affine;
  static constexpr auto kHash = blst_hash_to_g1;
  static constexpr auto kMultiply = blst_p1_mult;
  static constexpr auto kPippenger = blst_p1s_mult_pippenger;
  static constexpr auto kScratchBytes = blst_p1s_mult_pippenger_scratch_sizeof;
};

struct G2 {
  using Affine = blst_p2_affine;
  using Point = blst_p2;
  static constexpr size_t kBytes = kG2Bytes;
  static constexpr auto kAdd = blst_p2_add_or_double;
  static constexpr auto kCompress = blst_p2_compress;
  static constexpr auto kContains = blst_p2_affine_in_g2;
  static constexpr auto kDeserialize = blst_p2_deserialize;
  static constexpr auto kFromAffine = blst_p2_from_affine;
  static constexpr auto kHash = blst_hash_to_g2;
  static constexpr auto kMultiply = blst_p2_mult;
  static constexpr auto kPippenger = blst_p2s_mult_pippenger;
  static constexpr auto kScratchBytes = blst_p2s_mult_pippenger_scratch_sizeof;
};

// Calls `function` with G1 or G2.
template <typename Function>
auto InGroup(size_t point_bytes, Function function) {
  return point_bytes == kG1Bytes ? function(G1()) : function(G2());
}

template <typename G>
typename G::Affine ReadAffine(std::string_view bytes) {
  typename G::Affine affine;
  ABSL_CHECK_EQ(G::kDeserialize(&affine, In(bytes)), BLST_SUCCESS);
  return affine;
}

template <typename G>
typename G::Point Read(std::string_view bytes) {
  const typename G::Affine affine = ReadAffine<G>(bytes);
  typename G::Point point;
  G::kFromAffine(&point, &affine);
  return point;
}

template <typename G>
std::string Write(const typename G::Point& point) {
  std::string bytes(G::kBytes, '\0');
  G::kCompress(Out(bytes), &point);
  return bytes;
}

// Reduces each coefficient.
blst_fp12 ReadValue(std::string_view bytes) {
  blst_fp12 value;
  for (int i = 0; i < 12; ++i) {
    blst_fp_from_bendian(&value.fp6[i / 2 % 2].fp2[i / 4].fp[i % 2],
                         In(bytes) + 48 * i);
  }
  return value;
}

std::string WriteValue(const blst_fp12& value) {
  std::string bytes(kValueBytes, '\0');
  blst_bendian_from_fp12(Out(bytes), &value);
  return bytes;
}

}  // namespace

Verdict PointVerdict(size_t point_bytes, Encoding encoding,
                     std::string_view bytes) {
  const bool compressed = encoding == Encoding::kCompressed;
  if (bytes.size() != (compressed ? 1 : 2) * point_bytes) {
    return Verdict::kWrongLength;
  }
  // blst lets the flag choose the encoding.
  if ((In(bytes)[0] >= 0x80) != compressed) return Verdict::kMalformed;
  return InGroup(point_bytes, [&]<typename G>(G) {
    typename G::Affine point;
    switch (G::kDeserialize(&point, In(bytes))) {
      case BLST_SUCCESS:
        return G::kContains(&point) ? Verdict::kOk : Verdict::kNotInSubgroup;
      case BLST_POINT_NOT_ON_CURVE:
        return Verdict::kNotOnCurve;
      case BLST_POINT_NOT_IN_GROUP:
        return Verdict::kNotInSubgroup;
      default:
        return Verdict::kMalformed;
    }
  });
}

Verdict ValueVerdict(std::string_view bytes) {
  if (bytes.size() != kValueBytes) return Verdict::kWrongLength;
  const blst_fp12 value = ReadValue(bytes);
  if (WriteValue(value) != bytes) return Verdict::kMalformed;
  return blst_fp12_in_group(&value) ? Verdict::kOk : Verdict::kNotInSubgroup;
}

std::string Hash(size_t point_bytes, std::string_view message,
                 std::string_view dst) {
  return InGroup(point_bytes, [&]<typename G>(G) {
    typename G::Point point;
    G::kHash(&point, In(message), message.size(), In(dst), dst.size(), nullptr,
             0);
    return Write<G>(point);
  });
}

std::string Multiple(std::string_view element, std::string_view scalar) {
  if (element.size() == kValueBytes) {
    const blst_fp12 base = ReadValue(element);
    blst_fp12 power = *blst_fp12_one();
    for (size_t bit = 0; bit < 8 * scalar.size(); ++bit) {
      blst_fp12_sqr(&power, &power);
      if ((In(scalar)[bit / 8] & 0x80 >> bit % 8) != 0) {
        blst_fp12_mul(&power, &power, &base);
      }
    }
    return WriteValue(power);
  }
  return InGroup(element.size(), [&]<typename G>(G) {
    const std::string little_endian(scalar.rbegin(), scalar.rend());
    typename G::Point point = Read<G>(element);
    G::kMultiply(&point, &point, In(little_endian), 8 * scalar.size());
    return Write<G>(point);
  });
}

std::string Sum(std::string_view a, std::string_view b) {
  if (a.size() == kValueBytes) {
    blst_fp12 product = ReadValue(a);
    const blst_fp12 factor = ReadValue(b);
    blst_fp12_mul(&product, &product, &factor);
    return WriteValue(product);
  }
  return InGroup(a.size(), [&]<typename G>(G) {
    typename G::Point sum = Read<G>(a);
    const typename G::Point term = Read<G>(b);
    G::kAdd(&sum, &sum, &term);
    return Write<G>(sum);
  });
}

std::string SumOfMultiples(const std::vector<std::string>& points,
                           const std::vector<std::string>& scalars) {
  return InGroup(points.at(0).size(), [&]<typename G>(G) {
    std::vector<typename G::Affine> bases;
    std::string little_endian;
    for (size_t i = 0; i < points.size(); ++i) {
      // blst's batch inversion does not expect the identity.
      if ((In(points[i])[0] & 0x40) != 0) continue;
      bases.push_back(ReadAffine<G>(points[i]));
      little_endian.append(scalars[i].rbegin(), scalars[i].rend());
    }
    typename G::Point sum = {};
    if (bases.empty()) return Write<G>(sum);
    // A null pointer says that the rest follow the first.
    const typename G::Affine* const base_list[] = {bases.data(), nullptr};
    const uint8_t* const scalar_list[] = {In(little_endian), nullptr};
    std::vector<limb_t> scratch(G::kScratchBytes(bases.size()) /
                                sizeof(limb_t));
    G::kPippenger(&sum, base_list, bases.size(), scalar_list, 255,
                  scratch.data());
    return Write<G>(sum);
  });
}

std::string Product(const std::vector<Pair>& pairs) {
  blst_fp12 product = *blst_fp12_one();
  for (const Pair& pair : pairs) {
    const blst_p1_affine p = ReadAffine<G1>(pair.g1);
    const blst_p2_affine q = ReadAffine<G2>(pair.g2);
    if (blst_p1_affine_is_inf(&p) || blst_p2_affine_is_inf(&q)) continue;
    blst_fp12 factor;
    blst_miller_loop(&factor, &q, &p);
    if (pair.invert) blst_fp12_inverse(&factor, &factor);
    blst_fp12_mul(&product, &product, &factor);
  }
  blst_final_exp(&product, &product);
  return WriteValue(product);
}

}  // namespace pairingd::blst_reference
