// The engine's self-test of the arithmetic, on the processor that will run it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/group/public_digits.h"
#include "core/group/scalar.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "openssl/sha.h"
#include "server/engine/catalog.h"
#include "server/engine/engine.h"
#include "server/engine/scheduler/scheduler.h"

namespace pairingd::server {
namespace {

using Elements = std::vector<core::Element>;

// Runs one batch, which holds `make(i)` for each i below `count`.
template <typename Job, typename MakeJob>
std::vector<Job> Run(const Step<Job>& step, size_t count, MakeJob make) {
  std::vector<Job> jobs(count);
  for (size_t i = 0; i < count; ++i) jobs[i] = make(i);
  step.Calibrate(jobs);
  return jobs;
}

template <typename Job>
auto Outputs(const std::vector<Job>& jobs) {
  std::vector<decltype(Job::out)> outputs(jobs.size());
  std::ranges::transform(jobs, outputs.begin(), &Job::out);
  return outputs;
}

Elements Multiply(const core::Order& order, const GroupSteps& steps,
                  const Elements& bases, const core::BigUint& factor) {
  core::Scalar scalar;
  order.Parse(factor.ToBytes(order.bytes()), /*allow_unreduced=*/true, &scalar);
  return Outputs(Run(steps.multiply, bases.size(), [&](size_t i) {
    return core::MultiplyJob{&bases[i], &scalar};
  }));
}

Elements Pair(const ServedSuite& suite, const Elements& g1,
              const Elements& g2) {
  const auto loops = Run(suite.miller, g1.size(), [&](size_t i) {
    return core::MillerJob{.pairs = {{&g1[i], &g2[i]}}};
  });
  return Outputs(Run(suite.final_exponentiation, loops.size(), [&](size_t i) {
    return core::FinalExponentiationJob{.factors = {&loops[i].out}};
  }));
}

std::vector<std::string> Encode(const GroupSteps& steps,
                                const Elements& elements,
                                core::Encoding encoding) {
  return Outputs(Run(steps.encode, elements.size(), [&](size_t i) {
    return core::EncodeJob{&elements[i], encoding};
  }));
}

bool AllDecode(const GroupSteps& steps, const Elements& elements) {
  const core::Encoding encoding = steps.group->encodings().front().encoding;
  const std::vector<std::string> bytes = Encode(steps, elements, encoding);
  return std::ranges::all_of(
      Run(steps.decode, bytes.size(),
          [&](size_t i) { return core::DecodeJob{bytes[i], encoding}; }),
      [](const auto& job) { return job.verdict == core::Verdict::kOk; });
}

bool HashesIntoGroup(const GroupSteps& steps, size_t lanes) {
  return AllDecode(steps, Outputs(Run(steps.hash, lanes, [](size_t) {
                     return core::HashJob{"", "self-test"};
                   })));
}

// Adds up 32 copies of each element in all three ways.
bool SumsAgree(const GroupSteps& steps, const Elements& elements) {
  const size_t count = elements.size();
  std::vector<core::BucketSum::Term> terms;
  for (const core::Element& element : elements) {
    terms.insert(terms.end(), 8, {element.words.data(), 3, false});
    terms.insert(terms.end(), 8, {element.words.data(), 1, false});
  }
  const auto strings = [&](const auto& step, auto make) {
    return Encode(steps, Outputs(Run(step, count, make)),
                  steps.group->encodings().front().encoding);
  };
  const auto plain = strings(steps.sum, [&](size_t i) {
    return core::SumJob{std::vector(32, core::SumJob::Term{&elements[i]})};
  });
  return plain == strings(steps.buckets,
                          [&](size_t i) {
                            return core::BucketJob{
                                {std::span(terms).subspan(16 * i, 16)}};
                          }) &&
         plain == strings(steps.interleave, [&](size_t i) {
           return core::InterleaveJob{
               {{elements[i].words.data()},
                {{.shift = 4, .magnitude = 3},
                 {.shift = 3, .magnitude = 2, .negative = true}}}};
         });
}

std::string Digest(std::string_view bytes) {
  std::array<char, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::BytesToHexString({digest.data(), digest.size() / 2});
}

bool AllAre(const ServedSuite& suite, const Elements& values,
            std::string_view digest) {
  return std::ranges::all_of(
      Encode(suite.gt, values, core::Encoding::kT2),
      [&](const auto& bytes) { return Digest(bytes) == digest; });
}

// Checks the pairing of the generators, both alone and in every lane. The
// second check also runs a scalar multiplication and sums in each group, and
// decodes what the suite hashes and encodes.
bool PassesSelfTest(const ServedSuite& suite) {
  const std::string_view known = suite.info->known_answer;

  // A kernel may have code of its own for a lone pairing.
  const core::Suite& math = *suite.math;
  const size_t lanes = math.lanes();
  if (lanes > 1 &&
      !AllAre(suite,
              Pair(suite, {math.g1().generator()}, {math.g2().generator()}),
              known)) {
    return false;
  }
  // e([1/2]g1, [1/2]g2)^4 = e(g1, g2).
  const core::Order& order = math.order();
  const auto halves = [&](const GroupSteps& steps) {
    return Multiply(order, steps, Elements(lanes, steps.points->generator()),
                    (order.value() + 1) >> 1);
  };
  const Elements g1 = halves(suite.g1);
  const Elements g2 = math.symmetric() ? g1 : halves(suite.g2());
  const Elements values = Multiply(order, suite.gt, Pair(suite, g1, g2), 4);
  return AllAre(suite, values, known) && AllDecode(suite.gt, values) &&
         SumsAgree(suite.gt, values) && SumsAgree(suite.g1, g1) &&
         HashesIntoGroup(suite.g1, lanes) &&
         (math.symmetric() ||
          (SumsAgree(suite.g2(), g2) && HashesIntoGroup(suite.g2(), lanes)));
}

}  // namespace

absl::Status Engine::SelfTest() const {
  for (const ServedSuite& suite : catalog_.suites()) {
    if (PassesSelfTest(suite)) continue;
    return absl::InternalError(
        absl::StrCat("the ", core::KernelName(catalog_.kernel()),
                     " kernel failed its self-test on ", suite.info->name));
  }
  return absl::OkStatus();
}

}  // namespace pairingd::server
