// The reader of scalars, against OpenSSL. An input is a byte for the suite, and
// then the string.

#include "core/group/scalar.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "tests/e2e/modulus.h"
#include "tests/faults/base_field.h"
#include "tests/fuzz/suites.h"
#include "tests/fuzz/target.h"

namespace pairingd::fuzz {
namespace {

using core::Verdict;

// Of every word, so that a stray one shows.
std::string BigEndian(const core::Scalar& scalar) {
  std::string bytes;
  for (size_t i = sizeof(scalar.words); i-- > 0;) {
    bytes.push_back(static_cast<char>(scalar.words[i / 8] >> 8 * (i % 8)));
  }
  return bytes;
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const FuzzedSuite& suite : FuzzedSuites()) {
    const std::string& r = suite.vectors.order;
    std::vector<std::string> strings = test::CarryChains(r);
    strings.insert(strings.end(),
                   {"", r, r + r, r + std::string(r.size(), '\0'),
                    std::string(2 * r.size(), '\xff'),
                    std::string(2 * r.size() + 1, '\0')});
    for (const auto& vector : suite.vectors.blind) {
      strings.push_back(vector.exponent);
    }
    for (const std::string& bytes : strings) {
      seeds.push_back(static_cast<char>(suite.id) + bytes);
    }
  }
  return seeds;
}

bool Run(std::string_view input) {
  const FuzzedSuite* const suite =
      input.empty() ? nullptr : FindFuzzedSuite(input[0]);
  if (suite == nullptr) return false;
  const std::string_view bytes = input.substr(1);
  const test::Modulus r(suite->vectors.order);
  const bool fits =
      !bytes.empty() && bytes.size() <= 2 * suite->vectors.order.size();

  for (const bool allow_unreduced : {false, true}) {
    core::Scalar scalar;
    const Verdict verdict =
        suite->kernels.front()->order().Parse(bytes, allow_unreduced, &scalar);
    if (!fits) {
      ABSL_CHECK(verdict == Verdict::kWrongLength);
    } else if (!allow_unreduced && !r.IsReduced(bytes)) {
      ABSL_CHECK(verdict == Verdict::kNotReduced);
    } else {
      ABSL_CHECK(verdict == Verdict::kOk);
      ABSL_CHECK(r.IsReduced(BigEndian(scalar)));
      ABSL_CHECK(r.Reduce(BigEndian(scalar)) == r.Reduce(bytes));
    }
  }
  return fits && r.IsReduced(bytes);
}

}  // namespace pairingd::fuzz
