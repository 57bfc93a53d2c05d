// Seeded operands whose discrete logarithms a test knows, so that OpenSSL's
// arithmetic modulo the group order predicts each answer. Pass
// --test_arg=--gtest_random_seed=N for other operands.

#ifndef PAIRINGD_TESTS_E2E_OPERANDS_H_
#define PAIRINGD_TESTS_E2E_OPERANDS_H_

#include <cstddef>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/modulus.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

// Points and values come from the shared LocalEngine, by a Multiply or a
// Product of one term with no sum and no public_operands. The vectors vouch for
// those.
class Operands {
 public:
  explicit Operands(const SuiteAndKernel& choice);

  const std::string& suite() const { return vectors_.suite; }
  const SuiteVectors& vectors() const { return vectors_; }
  const Modulus& r() const { return r_; }
  std::mt19937_64& random() { return random_; }

  // Whether the suite's arithmetic takes milliseconds, so tests must be small.
  bool slow() const;
  // G1, and G2 unless it is the same group.
  std::vector<v1::Group> groups() const;

  size_t Below(size_t bound) { return random_() % bound; }
  bool OneIn(size_t n) { return Below(n) == 0; }

  // Both are reduced, and as long as the group order.
  std::string Scalar(int k) const;
  std::string RandomScalar();

  // [k]origin, encoded.
  v1::Point Multiple(v1::Group group, std::string_view k,
                     const v1::Point& origin = client::Generator(),
                     v1::PointEncoding encoding = {});
  // base^k, encoded.
  std::string Power(const v1::Base& base, std::string_view k,
                    v1::Encoding encoding = {});

  // Whether the identity is as long as other points, and so can be in a list.
  bool ListsTheIdentity() const;
  // The vectors' invalid strings that are as long as a point of the group in
  // the default encoding.
  std::vector<InvalidVector> BadPoints(v1::Group group) const;

 private:
  template <typename Request>
  const v1::Result& Ask(Request request);

  const SuiteAndKernel choice_;
  const SuiteVectors vectors_ = LoadVectors(choice_.suite);
  const Modulus r_{vectors_.order};
  // By the request's bytes.
  std::map<std::string, v1::Result> answers_;
  std::mt19937_64 random_{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
};

// A PointSum of encoded points, in the first one's encoding. An empty list of
// scalars or of bits is left absent.
v1::Point SumOf(const std::vector<v1::Point>& points,
                const std::vector<std::string>& scalars = {},
                const std::vector<bool>& include = {});

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_OPERANDS_H_
