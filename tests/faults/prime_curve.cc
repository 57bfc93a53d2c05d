#include "tests/faults/prime_curve.h"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "openssl/bn.h"
#include "openssl/ec.h"
#include "tests/e2e/modulus.h"
#include "tests/e2e/number.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

EC_GROUP* NewCurve(const std::map<std::string, std::string>& parameters) {
  const std::string p = FromHex(parameters.at("p"));
  const std::map<std::string, std::pair<std::string, std::string>> named = {
      {"y^2 = x^3 + 1", {"", "\1"}},
      {"y^2 = x^3 + 3", {"", "\3"}},
      {"y^2 = x^3 + 4", {"", "\4"}},
      {"y^2 = x^3 + 5", {"", "\5"}},
      {"y^2 = x^3 + x", {"\1", ""}},
      {"y^2 = x^3 - 3*x", {Modulus(p).Negate("\3"), ""}}};
  const auto [a, b] =
      parameters.contains("a")
          ? std::pair(FromHex(parameters.at("a")), FromHex(parameters.at("b")))
          : named.at(parameters.at("curve"));
  return EC_GROUP_new_curve_GFp(ToNumber(p).get(), ToNumber(a).get(),
                                ToNumber(b).get(), nullptr);
}

std::string ShortestBytes(const Number& number) {
  return ToBytes(number, BN_num_bytes(number.get()));
}

}  // namespace

std::string G1Cofactor(const SuiteVectors& suite) {
  return FromHex(suite.parameters.at(
      suite.parameters.contains("cofactor") ? "cofactor" : "g1_cofactor"));
}

PrimeCurve::PrimeCurve(const SuiteVectors& suite)
    : order_(suite.order),
      cofactor_(G1Cofactor(suite)),
      curve_(NewCurve(suite.parameters), EC_GROUP_free) {
  ABSL_CHECK(curve_ != nullptr);
}

std::string PrimeCurve::Lift(std::string_view x) const {
  const Point point = Read("");
  const bool exists = EC_POINT_set_compressed_coordinates(
      curve_.get(), point.get(), ToNumber(x).get(), /*y_bit=*/0, nullptr);
  return exists ? Write(point) : "";
}

std::string PrimeCurve::Multiply(std::string_view point,
                                 std::string_view k) const {
  const Point multiple = Read("");
  ABSL_CHECK(EC_POINT_mul(curve_.get(), multiple.get(), nullptr,
                          Read(point).get(), ToNumber(k).get(), nullptr));
  return Write(multiple);
}

std::vector<std::string> PrimeCurve::SmallOrderPoints() const {
  const Point member = Read(FirstMultiple(cofactor_, "\1"));
  const Number rest = ToNumber(cofactor_);
  std::vector<std::string> points;
  for (BN_ULONG prime = 2; prime < 1 << 20; ++prime) {
    if (BN_mod_word(rest.get(), prime) != 0) continue;
    const Number others = ToNumber(cofactor_);
    while (BN_mod_word(rest.get(), prime) == 0) {
      BN_div_word(rest.get(), prime);
      BN_div_word(others.get(), prime);
    }
    const Number k = ToNumber("");
    BN_set_word(k.get(), prime);
    // Its order is a power of the prime.
    std::string next = FirstMultiple(ShortestBytes(others), order_);
    std::string point;
    while (!next.empty()) {
      point = std::exchange(next, Multiply(next, ShortestBytes(k)));
    }
    const Point sum = Read(point);
    ABSL_CHECK(EC_POINT_add(curve_.get(), sum.get(), sum.get(), member.get(),
                            nullptr));
    points.insert(points.end(), {point, Write(sum)});
  }
  return points;
}

std::string PrimeCurve::FirstMultiple(std::string_view j,
                                      std::string_view k) const {
  for (char x = 1;; ++x) {
    ABSL_CHECK_LT(x, 127);
    std::string point = Multiply(Multiply(Lift({&x, 1}), j), k);
    if (!point.empty()) return point;
  }
}

PrimeCurve::Point PrimeCurve::Read(std::string_view point) const {
  // SEC 1's forms, as in Write.
  const std::string octets =
      point.empty() ? std::string(1, '\0') : absl::StrCat("\4", point);
  Point result(EC_POINT_new(curve_.get()), EC_POINT_free);
  ABSL_CHECK(
      EC_POINT_oct2point(curve_.get(), result.get(),
                         reinterpret_cast<const unsigned char*>(octets.data()),
                         octets.size(), nullptr));
  return result;
}

std::string PrimeCurve::Write(const Point& point) const {
  unsigned char octets[512];
  const size_t size = EC_POINT_point2oct(curve_.get(), point.get(),
                                         POINT_CONVERSION_UNCOMPRESSED, octets,
                                         sizeof(octets), nullptr);
  ABSL_CHECK_GT(size, 0);
  return std::string(octets + 1, octets + size);
}

}  // namespace pairingd::test
