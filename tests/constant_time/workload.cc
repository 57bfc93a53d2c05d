#include "tests/constant_time/workload.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/constant_time/checker.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {
namespace {

using core::Element;
using core::Group;
using core::MillerJob;
using core::Verdict;
using Elements = std::vector<Element>;

template <typename Result>
std::vector<Result> AllSecret(std::string_view what,
                              std::vector<Result> results) {
  for (const Result& result : results) RequireSecret(what, result);
  return results;
}

// Copies that stand for `fixed` operands.
template <typename Operand>
std::vector<Operand> AllPublic(std::vector<Operand> operands) {
  for (const Operand& operand : operands) {
    MarkPublic(operand.words.data(), operand.bytes());
  }
  return operands;
}

Element IdentityOf(const Group& group) {
  return core::Results(group, &Group::Sum, {core::SumJob{}}).front();
}

void ParseScalars(const core::Order& order) {
  core::Scalar scalar;
  const auto parse = [&](const std::string& bytes, bool allow_unreduced) {
    return order.Parse(Secret(bytes), allow_unreduced, &scalar);
  };
  for (size_t size = 1; size <= 2 * order.bytes(); ++size) {
    const std::string largest(size, '\xff');
    ABSL_CHECK(parse(largest, true) == Verdict::kOk);
    ABSL_CHECK(parse(largest, false) ==
               (size < order.bytes() ? Verdict::kOk : Verdict::kNotReduced));
    ABSL_CHECK(parse(std::string(size, 0), false) == Verdict::kOk);
  }
  RequireSecret("a scalar",
                std::as_bytes(std::span(scalar.words).first(order.words())));
}

// Runs the steps with `count` jobs at a time.
class Workload {
 public:
  Workload(const core::Suite& suite, int count)
      : suite_(suite), count_(count) {}

  void Run() const {
    const Elements p = RunPoints(suite_.g1());
    const Elements q = suite_.symmetric() ? p : RunPoints(suite_.g2());
    RunGroup(suite_.gt(), AllPublic(Pair(p, q)).front());
  }

 private:
  Elements RunPoints(const core::PointGroup& group) const {
    // A message that is hashed by trial is public.
    if (!group.hashes_in_variable_time()) Hash(group);
    return RunGroup(group, group.generator());
  }

  // Returns secret elements.
  Elements RunGroup(const Group& group, const Element& base) const {
    Elements elements = AllSecret(
        "a multiple of a public base",
        core::MultiplyAll(group, Elements(count_, base), RandomScalars()));
    Multiply(group, elements);
    Sum(group, elements);
    for (const core::EncodingSize& form : group.encodings()) {
      const std::vector<std::string> strings = AllSecret(
          "an encoding", core::EncodeAll(group, elements, form.encoding));
      Decode(group, form.encoding, strings);
    }
    return elements;
  }

  std::vector<core::Scalar> RandomScalars() const {
    std::vector<core::Scalar> scalars(count_);
    for (core::Scalar& scalar : scalars) scalar = RandomScalar(suite_);
    return scalars;
  }

  void Hash(const core::PointGroup& group) const {
    for (const core::HashFunction function : group.hash_functions()) {
      // Shorter and longer than a block of the hash function.
      for (const size_t size : {32, 200}) {
        const std::string message = RandomSecret(size);
        const core::HashJob job = {message, "T", function};
        AllSecret("a hash", core::Results(group, &core::PointGroup::Hash,
                                          std::vector(count_, job)));
      }
    }
  }

  void Multiply(const Group& group, const Elements& bases) const {
    std::vector<core::Scalar> scalars = RandomScalars();
    AllSecret("a multiple", core::MultiplyAll(group, bases, scalars));
    const std::vector twos(count_, core::ScalarOf(suite_, "\2"));
    AllSecret("a public multiple", core::MultiplyAll(group, bases, twos));

    const std::vector<core::Table> tables =
        AllSecret("a table", core::TabulateAll(group, bases));
    AllSecret("a multiple by a table",
              core::MultiplyAll(group, bases, scalars, tables));
    AllSecret(
        "a multiple by a public table",
        core::MultiplyAll(group, AllPublic(bases), scalars, AllPublic(tables)));

    scalars[0] = core::ScalarOf(suite_, Secret(std::string(1, 0)));
    ABSL_CHECK(core::MultiplyAll(group, bases, scalars, tables)[0].is_identity);
    Elements with_identity = bases;
    with_identity[0] = IdentityOf(group);
    ABSL_CHECK(core::MultiplyAll(group, with_identity, RandomScalars())[0]
                   .is_identity);
  }

  void Sum(const Group& group, const Elements& elements) const {
    const Element identity = IdentityOf(group);
    std::vector<core::SumJob> sums;
    std::vector<core::SumJob> differences;
    for (const Element& a : elements) {
      sums.push_back({{{&a}, {&a}, {&identity}, {&elements[0], true}}});
      differences.push_back({{{&a}, {&a, true}}});
    }
    AllSecret("a sum", core::Results(group, &Group::Sum, sums));
    for (const Element& zero : core::Results(group, &Group::Sum, differences)) {
      ABSL_CHECK(zero.is_identity);
    }
  }

  // Decodes `valid`, and then the same with other strings in the first place.
  static void Decode(const Group& group, core::Encoding encoding,
                     const std::vector<std::string>& valid) {
    const auto decode = [&](const std::string& first) {
      std::vector<std::string> strings = valid;
      strings[0] = first;
      std::vector<core::DecodeJob> jobs;
      for (std::string& bytes : strings) {
        MarkSecret(bytes.data(), bytes.size());
        jobs.push_back({bytes, encoding});
      }
      core::RunStep(group, &Group::Decode, jobs);
      for (size_t i = 1; i < jobs.size(); ++i) {
        RequireSecret("a decoded element", jobs[i].out);
      }
      return jobs[0];
    };
    RequireSecret("a decoded element", decode(valid[0]).out);
    ABSL_CHECK(decode(core::EncodeAll(group, {IdentityOf(group)}, encoding)[0])
                   .out.is_identity);

    ABSL_CHECK(decode("x").verdict == Verdict::kWrongLength);
    ABSL_CHECK(decode(std::string(valid[0].size(), '\xff')).verdict !=
               Verdict::kOk);
    // Off the curve or outside the group, unless it is another element's.
    std::string altered = valid[0];
    altered.back() ^= 2;
    decode(altered);
  }

  // Returns secret values.
  Elements Pair(const Elements& p, const Elements& q) const {
    const std::vector<core::Lines> lines = PrepareLines(p, q);
    const Elements public_p = AllPublic(p);
    const Elements public_q = AllPublic(q);
    const Element identity = IdentityOf(suite_.g1());
    std::vector<MillerJob> products(count_);
    for (int i = 0; i < count_; ++i) {
      std::vector<MillerJob::Pair>& pairs = products[i].pairs;
      pairs = {{&identity, &q[i]},
               {&p[i], &q[i]},
               {.g1 = &p[i], .g2 = &suite_.g2().generator(), .invert = true}};
      if (lines.empty()) continue;
      pairs.push_back({&p[i], &q[i], &lines[i]});
      pairs.push_back({&p[i], &q[i], &lines[i]});
    }
    AllSecret("a product of pairings", core::PairAll(suite_, products));

    if (!lines.empty()) {
      // Only the lines are secret.
      for (int i = 0; i < count_; ++i) {
        products[i].pairs = {{&public_p[i], &public_q[i], &lines[i]}};
      }
      AllSecret("a pairing by lines", core::PairAll(suite_, products));
    }
    // Either point alone must make the value secret.
    AllSecret("a pairing with a public first point",
              core::PairAll(suite_, public_p, q));
    return AllSecret("a pairing with a public second point",
                     core::PairAll(suite_, p, public_q));
  }

  // None, if the suite has no lines.
  std::vector<core::Lines> PrepareLines(const Elements& p,
                                        const Elements& q) const {
    if (suite_.lines_group() == nullptr) return {};
    std::vector<core::LinesJob> jobs;
    for (const Element& point : suite_.lines_group() == &suite_.g2() ? q : p) {
      jobs.push_back({&point});
    }
    return AllSecret("a point's lines",
                     core::Results(suite_, &core::Suite::PrepareLines, jobs));
  }

  const core::Suite& suite_;
  int count_;
};

}  // namespace

void RunWorkload(const core::Suite& suite) {
  ParseScalars(suite.order());
  // A kernel may spread a few jobs over its spare lanes.
  for (int count = 1; count < suite.lanes(); count *= 2) {
    Workload(suite, count).Run();
  }
  Workload(suite, suite.lanes()).Run();
}

}  // namespace pairingd::test
