#include "core/suite/testing/steps.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/suite.h"

namespace pairingd::core {

Scalar ScalarOf(const Suite& suite, std::string_view bytes) {
  Scalar scalar;
  ABSL_CHECK(suite.order().Parse(bytes, /*allow_unreduced=*/true, &scalar) ==
             Verdict::kOk);
  return scalar;
}

std::vector<Element> DecodeAll(const Group& group,
                               const std::vector<std::string>& strings) {
  return DecodeAll(group, strings, group.encodings().front().encoding);
}

std::vector<Element> DecodeAll(const Group& group,
                               const std::vector<std::string>& strings,
                               Encoding encoding) {
  std::vector<DecodeJob> jobs(strings.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i] = {strings[i], encoding};
  RunStep(group, &Group::Decode, jobs);
  std::vector<Element> elements;
  for (DecodeJob& job : jobs) {
    ABSL_CHECK(job.verdict == Verdict::kOk)
        << "string " << elements.size() << " got verdict "
        << static_cast<int>(job.verdict);
    elements.push_back(std::move(job.out));
  }
  return elements;
}

std::vector<std::string> EncodeAll(const Group& group,
                                   const std::vector<Element>& elements) {
  return EncodeAll(group, elements, group.encodings().front().encoding);
}

std::vector<std::string> EncodeAll(const Group& group,
                                   const std::vector<Element>& elements,
                                   Encoding encoding) {
  std::vector<EncodeJob> jobs(elements.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i] = {&elements[i], encoding};
  return Results(group, &Group::Encode, std::move(jobs));
}

std::vector<Element> MultiplyAll(const Group& group,
                                 const std::vector<Element>& bases,
                                 const std::vector<Scalar>& scalars,
                                 const std::vector<Table>& tables) {
  std::vector<MultiplyJob> jobs(bases.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    jobs[i] = {&bases[i], &scalars[i], tables.empty() ? nullptr : &tables[i]};
  }
  return Results(group, &Group::Multiply, std::move(jobs));
}

Element MultiplyAndSum(const Group& group, const std::vector<Element>& bases,
                       const std::vector<Scalar>& scalars) {
  const std::vector<Element> multiples = MultiplyAll(group, bases, scalars);
  SumJob sum;
  for (const Element& multiple : multiples) sum.terms.push_back({&multiple});
  return Results(group, &Group::Sum, {sum}).front();
}

Element SumVartime(const Suite& suite, const Group& group,
                   const std::vector<Element>& bases,
                   const std::vector<Scalar>& scalars,
                   const MultiScalarVartime::Options& options) {
  std::vector<PublicScalar> disclosed;
  disclosed.reserve(scalars.size());
  std::vector<MultiScalarVartime::Term> terms(bases.size());
  for (size_t i = 0; i < bases.size(); ++i) {
    disclosed.push_back(PublicScalar::Declassify(suite.order(), scalars[i]));
    terms[i] = {&bases[i], &disclosed[i]};
  }
  MultiScalarVartime method(suite.order(), group.splitter(), terms, options);
  while (method.Prepare()) continue;
  RunStep(group, &Group::SumBucketsVartime, method.buckets());
  SumJob sum;
  const std::vector<Element> shares =
      Results(group, &Group::InterleaveVartime, method.Interleave());
  for (const Element& share : shares) sum.terms.push_back({&share});
  return Results(group, &Group::Sum, {sum}).front();
}

std::vector<Table> TabulateAll(const Group& group,
                               const std::vector<Element>& bases) {
  std::vector<TabulateJob> jobs(bases.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i].base = &bases[i];
  return Results(group, &Group::Tabulate, std::move(jobs));
}

std::vector<Element> PairAll(const Suite& suite, std::vector<MillerJob> jobs) {
  RunStep(suite, &Suite::MillerLoop, jobs);
  std::vector<FinalExponentiationJob> powers(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) powers[i].factors = {&jobs[i].out};
  return Results(suite, &Suite::FinalExponentiation, std::move(powers));
}

std::vector<Element> PairAll(const Suite& suite, const std::vector<Element>& p,
                             const std::vector<Element>& q) {
  std::vector<MillerJob> jobs(p.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i].pairs = {{&p[i], &q[i]}};
  return PairAll(suite, std::move(jobs));
}

}  // namespace pairingd::core
