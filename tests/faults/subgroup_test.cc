// Well-formed operands that lie outside the group. One that gets in leaks a
// secret exponent modulo its order, and zero passes any test of the form
// g^a = g^b.

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/vector_cases.h"
#include "tests/faults/fixture.h"
#include "tests/faults/form.h"
#include "tests/faults/prime_curve.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using Strings = std::vector<std::string>;

constexpr char kWrongValue[] = "VALUE_NOT_IN_SUBGROUP";

TEST_P(FaultTest, ZeroAndMinusOneAsValues) {
  const ValueForm full(vectors_, v1::ENCODING_FULL);
  const std::string one = IdentityValue(vectors_).full;
  Strings elements = field_.Units();
  elements.front() = field_.Zero();
  for (const ValueForm& form : ValueForm::All(vectors_)) {
    // Neither has a form on the torus.
    if (Sample(form).size() != one.size()) continue;
    Strings values;
    for (const std::string& element : elements) {
      values.push_back(EncodeValue(
          vectors_, {.full = full.With(one, 0, element)}, form.encoding()));
    }
    ExpectRefusedEvenIfIdle(form, values, kWrongValue);
  }
}

TEST_P(FaultTest, TorusElementsOfTheWrongOrder) {
  for (const ValueForm& form : ValueForm::All(vectors_)) {
    const size_t size = Sample(form).size();
    Strings values;
    for (const auto& [kind, bytes, why] : vectors_.invalid) {
      if (kind == "value" && bytes.size() == size &&
          absl::StrContains(why, "order")) {
        values.push_back(
            EncodeValue(vectors_, {bytes, bytes, bytes}, form.encoding()));
      }
    }
    ExpectRefusedEvenIfIdle(form, values, kWrongValue);
  }
}

// In T2 and T6 these are elements of the torus, at which a formula may divide
// by zero.
TEST_P(FaultTest, ValuesWithZeroCoordinates) {
  for (const ValueForm& form : ValueForm::All(vectors_)) {
    const std::string good = Sample(form);
    const size_t count = form.Count(good);
    Strings values;
    // A coordinate over each subfield is a run of coefficients.
    for (size_t run = 1; run < count; ++run) {
      for (size_t first = 0; count % run == 0 && first < count; first += run) {
        std::string& value = values.emplace_back(good);
        for (size_t i = first; i < first + run; ++i) {
          value = form.With(value, i, field_.Zero());
        }
      }
    }
    for (size_t i = 0; i < count; ++i) {
      for (const std::string& unit : field_.Units()) {
        values.push_back(form.With(std::string(good.size(), '\0'), i, unit));
      }
    }
    std::erase(values,
               EncodeValue(vectors_, IdentityValue(vectors_), form.encoding()));
    ExpectRefused(form, values, kWrongValue);
  }
}

TEST_P(FaultTest, PointsOutsideTheGroup) {
  Strings by_openssl;
  if (PrimeCurve::Fits(vectors_)) {
    by_openssl = PrimeCurve(vectors_).SmallOrderPoints();
  }
  size_t sent = 0;
  for (const PointForm& form : PointForm::All(vectors_)) {
    const size_t size = Sample(form).size();
    const std::string kind = form.group() == v1::GROUP_G1 ? "g1" : "g2";
    Strings points;
    for (const InvalidVector& vector : vectors_.invalid) {
      const std::string bytes =
          OutsideTheGroup(vectors_, vector, form.encoding());
      if (bytes.size() == size &&
          (vector.kind == kind || vectors_.g1 == vectors_.g2)) {
        points.push_back(bytes);
      }
    }
    for (const std::string& xy : by_openssl) {
      if (kind == "g1") points.push_back(form.FromCoordinates(xy));
    }
    if (points.empty()) continue;
    ExpectRefusedEvenIfIdle(form, points, "POINT_NOT_IN_SUBGROUP");
    sent += points.size();
  }
  // Only a curve of prime order has none.
  EXPECT_EQ(sent == 0,
            G1Cofactor(vectors_) == "\1" && vectors_.g1 == vectors_.g2);
}

// Those on the curve have small orders, and other code writes the identity as
// (0, 0) or (0, 1).
TEST_P(FaultTest, PointsWithCoordinatesOfZeroAndOne) {
  Strings elements = field_.Units();
  elements.push_back(field_.Zero());
  for (const PointForm& form : PointForm::All(vectors_)) {
    if (form.compressed()) continue;
    std::string origin = Sample(form);
    const size_t count = form.Count(origin);
    for (size_t i = 0; i < count; ++i) {
      origin = form.With(origin, i, field_.Zero());
    }
    Strings points;
    for (const std::string& x : elements) {
      for (const std::string& y : elements) {
        points.push_back(form.With(form.With(origin, 0, x), count / 2, y));
        // arkworks flags the larger root even here.
        if (form.arkworks() && y == field_.Units().back()) {
          points.back().back() |= '\x80';
        }
      }
    }
    if ((suite() == "bn254" && !form.arkworks()) ||
        form.encoding() == v1::POINT_ENCODING_EIP2537) {
      std::erase(points, origin);  // It is the identity there.
    }
    ExpectRefused(form, points, "POINT_NOT_(ON_CURVE|IN_SUBGROUP)");
  }
}

}  // namespace
}  // namespace pairingd::test
