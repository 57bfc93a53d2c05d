// The fixture of the fault tests, which run on every suite and kernel.

#ifndef PAIRINGD_TESTS_FAULTS_FIXTURE_H_
#define PAIRINGD_TESTS_FAULTS_FIXTURE_H_

#include <string>
#include <string_view>
#include <vector>

#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/faults/base_field.h"
#include "tests/faults/form.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

class FaultTest : public SuiteTest {
 protected:
  const LocalEngine& engine() const { return LocalEngine::Shared(GetParam()); }

  // [k] times the generator, as the engine writes it: a good string to spoil.
  std::string Sample(const Form& form, int k = 2) const;

  // Sees each string refused, both as it is and as a fixed, cached operand, in
  // a batch where it shares lanes with a good string. Then sends the batch
  // again. `reason` is a regular expression.
  void ExpectRefused(const Form& form, const std::vector<std::string>& strings,
                     std::string_view reason) const;
  // The same, also in each of the form's idle uses.
  void ExpectRefusedEvenIfIdle(const Form& form,
                               const std::vector<std::string>& strings,
                               std::string_view reason) const;

  const SuiteVectors vectors_ = LoadVectors(suite());
  const BaseField field_{vectors_};

 private:
  void ExpectRefused(const Form& form,
                     const std::vector<v1::Operation>& operations,
                     std::string_view reason) const;
};

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_FAULTS_FIXTURE_H_
