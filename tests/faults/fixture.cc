#include "tests/faults/fixture.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/harness.h"
#include "tests/faults/form.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

std::string FaultTest::Sample(const Form& form, int k) const {
  return BytesOf(engine().Alone(form.Multiple(std::string(1, k))));
}

void FaultTest::ExpectRefused(const Form& form,
                              const std::vector<std::string>& strings,
                              std::string_view reason) const {
  std::vector<v1::Operation> operations;
  operations.reserve(strings.size());
  for (const std::string& bytes : strings) {
    operations.push_back(form.Echo(bytes));
  }
  ExpectRefused(form, operations, reason);
}

void FaultTest::ExpectRefusedEvenIfIdle(const Form& form,
                                        const std::vector<std::string>& strings,
                                        std::string_view reason) const {
  std::vector<v1::Operation> operations;
  for (const std::string& bytes : strings) {
    operations.push_back(form.Echo(bytes));
    for (const auto& use : form.IdleUses(bytes)) operations.push_back(use);
  }
  ExpectRefused(form, operations, reason);
}

void FaultTest::ExpectRefused(const Form& form,
                              const std::vector<v1::Operation>& operations,
                              std::string_view reason) const {
  const std::string sample = Sample(form);
  const Case good = Answers(form.name(), form.Echo(sample), sample);
  Cases cases;
  for (size_t i = 0; i < operations.size(); ++i) {
    const Case bad = {form.name(), operations[i], Refusal(reason, "")};
    cases.insert(cases.end(), {bad, Cached(FixedBoth(bad))});
    if (i % 3 == 0) cases.push_back(good);
  }
  ExpectInBatch(engine(), cases);
  ExpectInBatch(engine(), cases);
}

INSTANTIATE_TEST_SUITE_P(, FaultTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

}  // namespace pairingd::test
