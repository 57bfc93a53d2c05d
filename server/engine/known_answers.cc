// The engine's self-test of the arithmetic, on the processor that will run it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/common/big_uint.h"
#include "core/common/encoding.h"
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

// The first half of the SHA-256 of e(g1, g2) in T2, which is the first `pair`
// in each file of tests/vectors.
constexpr std::pair<std::string_view, std::string_view> kKnownAnswers[] = {
    {"bls12-381", "ada484cf0e8b76b05682dde9bd054623"},
    {"bn254", "19d0d4677e0646d15412a23b6364d100"},
    {"mnt6-159", "ff4e1bb986b9387700bb7ad733574aa9"},
    {"sakke-1024", "30233ef5440b0c9bcc89ce59857fd628"},
    {"ss2-1223", "29825be22dedea14c8d41955a491cb6c"},
    {"ss2-271", "ad1b20a19da5e4463f2e4eedd4714d47"},
    {"ss3-163", "d9e9a262c95ac5de9a17537bfcc3a37e"},
    {"ss3-167", "b410fae4295a3d3c0d6862366f7cf860"},
    {"ss3-193", "f661335727261eb370755c6d08af6bfa"},
    {"ss3-239", "765177f5470f8a17ebe89866057c8b6c"},
    {"ss3-313", "577566919b19783b62333d96e958a537"},
    {"ss3-353", "7869421d7b44b7609d52d0f73deab52c"},
    {"ss3-509", "7e212f5874c9b8a41522b57cf6febdba"},
    {"ss3-79", "763381f8f5187f1758efc51ff7a983fb"},
    {"ss3-97", "da9bf63eda118a5070a67ae6bd1190ff"},
    {"ssp-1536", "ee9c0a25243d643e81f44969231a6651"},
    {"ssp-512", "5383fe89028ba935f65fa8987dd45422"},
    {"tz2-103", "3163f21e08c18a6aea72baf158dcf4ae"},
};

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
    return core::FinalPowerJob{.factors = {&loops[i].out}};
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
// second check also runs a scalar multiplication in each group, and decodes
// what the suite hashes and encodes.
bool PassesSelfTest(const ServedSuite& suite) {
  const auto* const known =
      std::ranges::find(kKnownAnswers, suite.info->name,
                        [](const auto& answer) { return answer.first; });
  if (known == std::ranges::end(kKnownAnswers)) return false;

  // A kernel may have code of its own for a lone pairing.
  const core::Suite& math = *suite.math;
  const size_t lanes = math.lanes();
  if (lanes > 1 &&
      !AllAre(suite,
              Pair(suite, {math.g1().generator()}, {math.g2().generator()}),
              known->second)) {
    return false;
  }
  // e([1/2]g1, [1/2]g2)^4 = e(g1, g2).
  const core::Order& order = math.order();
  const auto halves = [&](const GroupSteps& steps) {
    return Multiply(order, steps, Elements(lanes, steps.points->generator()),
                    (order.value() + 1) >> 1);
  };
  const Elements g1 = halves(suite.g1);
  const Elements values =
      Multiply(order, suite.gt,
               Pair(suite, g1, math.symmetric() ? g1 : halves(suite.g2())), 4);
  return AllAre(suite, values, known->second) && AllDecode(suite.gt, values) &&
         HashesIntoGroup(suite.g1, lanes) &&
         (math.symmetric() || HashesIntoGroup(suite.g2(), lanes));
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
