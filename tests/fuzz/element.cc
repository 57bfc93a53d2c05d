// The decoders of points and values, in every encoding and on every kernel.
// An input is a byte each for the suite, the group, the encoding and the lane,
// and then the string.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/fuzz/blst_reference.h"
#include "tests/fuzz/suites.h"
#include "tests/fuzz/target.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

using core::Element;
using core::Encoding;
using core::Group;
using core::Verdict;

enum GroupId : uint8_t { kG1, kG2, kGt };
constexpr size_t kHeaderBytes = 4;

const Group& GroupOf(const core::Suite& suite, int id) {
  if (id == kGt) return suite.gt();
  return id == kG1 ? suite.g1() : suite.g2();
}

// The vectors' first element of the group, and the identity.
std::vector<Element> Samples(const FuzzedSuite& suite, int id) {
  const Group& group = GroupOf(*suite.kernels.front(), id);
  const test::PairVector& known = suite.vectors.pair.front();
  const std::vector<Element> first =
      id == kGt ? core::DecodeAll(group, {known.value.t2}, Encoding::kT2)
                : core::DecodeAll(group, {id == kG1 ? known.g1 : known.g2});
  return {first[0], core::Results(group, &Group::Sum, {core::SumJob{}})[0]};
}

// A valid string, for the lanes beside the input.
const std::string& Neighbour(const FuzzedSuite& suite, int id,
                             Encoding encoding) {
  static absl::NoDestructor<
      std::map<std::tuple<int, int, Encoding>, std::string>>
      strings;
  std::string& bytes = (*strings)[{suite.id, id, encoding}];
  if (bytes.empty()) {
    bytes = core::EncodeAll(GroupOf(*suite.kernels.front(), id),
                            Samples(suite, id), encoding)[0];
  }
  return bytes;
}

// By doubling and adding, since Multiply takes the order for granted.
bool OrderDividesR(const Group& group, const Element& element,
                   std::string_view r) {
  Element multiple = core::Results(group, &Group::Sum, {core::SumJob{}})[0];
  for (size_t bit = 0; bit < 8 * r.size(); ++bit) {
    core::SumJob job = {{{&multiple}, {&multiple}}};
    if ((r[bit / 8] & 0x80 >> bit % 8) != 0) job.terms.push_back({&element});
    multiple = core::Results(group, &Group::Sum, {job})[0];
  }
  return multiple.is_identity;
}

// The element in each of the group's encodings, all of which lead back to it.
std::vector<std::string> EveryForm(const Group& group, const Element& element) {
  const std::vector<std::string> usual = core::EncodeAll(group, {element});
  std::vector<std::string> forms;
  for (const auto [encoding, size] : group.encodings()) {
    forms.push_back(core::EncodeAll(group, {element}, encoding)[0]);
    ABSL_CHECK(element.is_identity || forms.back().size() == size);
    ABSL_CHECK(core::EncodeAll(group, core::DecodeAll(group, {forms.back()},
                                                      encoding)) == usual);
  }
  return forms;
}

// Decodes `bytes` in one lane, and sees that the others are unharmed.
core::DecodeJob DecodeInLane(const Group& group, Encoding encoding,
                             std::string_view bytes, std::string_view neighbour,
                             size_t lane, size_t lanes) {
  std::vector<core::DecodeJob> jobs(lanes, {neighbour, encoding});
  jobs[lane].bytes = bytes;
  core::RunStep(group, &Group::Decode, jobs);
  std::vector<Element> elements;
  std::vector<std::string> strings;
  for (size_t i = 0; i < lanes; ++i) {
    ABSL_CHECK(i == lane || jobs[i].verdict == Verdict::kOk);
    if (jobs[i].verdict != Verdict::kOk) continue;
    elements.push_back(jobs[i].out);
    strings.emplace_back(jobs[i].bytes);
  }
  // An element has one string.
  ABSL_CHECK(core::EncodeAll(group, elements, encoding) == strings);
  return jobs[lane];
}

void CompareWithBlst(int id, Encoding encoding, std::string_view bytes,
                     Verdict verdict) {
  namespace blst = blst_reference;
  if (encoding == Encoding::kBlst) {
    ABSL_CHECK(verdict == blst::ValueVerdict(bytes));
  } else if (id != kGt && encoding != Encoding::kEip2537) {
    const size_t size = id == kG1 ? blst::kG1Bytes : blst::kG2Bytes;
    ABSL_CHECK(verdict == blst::PointVerdict(size, encoding, bytes));
  }
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const FuzzedSuite& suite : FuzzedSuites()) {
    const core::Suite& math = *suite.kernels.front();
    for (const GroupId id : {kG1, kG2, kGt}) {
      if (id == kG2 && math.symmetric()) continue;
      const Group& group = GroupOf(math, id);
      const std::vector<Element> samples = Samples(suite, id);
      for (size_t i = 0; i < group.encodings().size(); ++i) {
        const auto [encoding, size] = group.encodings()[i];
        std::vector<std::string> strings =
            core::EncodeAll(group, samples, encoding);
        // Every setting of the two top bits, where most forms have flags.
        for (int bits = 0x40; id != kGt && bits <= 0xc0; bits += 0x40) {
          const bool last = encoding == Encoding::kArkworksCompressed ||
                            encoding == Encoding::kArkworksUncompressed;
          for (std::string bytes : {strings[0], strings[1]}) {
            (last ? bytes.back() : bytes.front()) ^= static_cast<char>(bits);
            strings.push_back(bytes);
          }
        }
        for (const auto& [kind, bytes, why] : suite.vectors.invalid) {
          if ((kind == "value") == (id == kGt) && bytes.size() == size) {
            strings.push_back(bytes);
          }
        }
        for (const std::string& bytes : strings) {
          const std::string header = {
              static_cast<char>(suite.id), static_cast<char>(id),
              static_cast<char>(i), static_cast<char>(seeds.size())};
          seeds.push_back(header + bytes);
        }
      }
    }
  }
  return seeds;
}

bool Run(std::string_view input) {
  if (input.size() < kHeaderBytes) return false;
  const auto header = [&](int i) { return static_cast<uint8_t>(input[i]); };
  const FuzzedSuite* const suite = FindFuzzedSuite(header(0));
  if (suite == nullptr) return false;
  const int id = header(1) % 3;
  const auto encodings = GroupOf(*suite->kernels.front(), id).encodings();
  const Encoding encoding = encodings[header(2) % encodings.size()].encoding;
  const std::string_view bytes = input.substr(kHeaderBytes);

  Verdict verdict = Verdict::kOk;
  std::vector<std::string> forms;
  for (const auto& kernel : suite->kernels) {
    const Group& group = GroupOf(*kernel, id);
    const core::DecodeJob job =
        DecodeInLane(group, encoding, bytes, Neighbour(*suite, id, encoding),
                     header(3) % kernel->lanes(), kernel->lanes());
    const bool first = kernel == suite->kernels.front();
    if (first) verdict = job.verdict;
    ABSL_CHECK(job.verdict == verdict);
    if (verdict != Verdict::kOk) continue;
    const std::vector<std::string> own_forms = EveryForm(group, job.out);
    if (first) forms = own_forms;
    ABSL_CHECK(own_forms == forms);
    if (kernel == suite->kernels.back() && !job.out.is_identity) {
      ABSL_CHECK(OrderDividesR(group, job.out, suite->vectors.order));
    }
  }
  if (suite->info->name == "bls12-381") {
    CompareWithBlst(id, encoding, bytes, verdict);
  }
  return verdict == Verdict::kOk;
}

}  // namespace pairingd::fuzz
