// The suites that a server offers, each with a scheduler queue for every step.

#ifndef PAIRINGD_SERVER_ENGINE_CATALOG_H_
#define PAIRINGD_SERVER_ENGINE_CATALOG_H_

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/vartime/weights.h"

namespace pairingd::server {

// The API's names for the core's encodings and hash functions.
inline constexpr std::pair<v1::PointEncoding, core::Encoding>
    kPointEncodings[] = {
        {v1::POINT_ENCODING_COMPRESSED, core::Encoding::kCompressed},
        {v1::POINT_ENCODING_UNCOMPRESSED, core::Encoding::kUncompressed},
        {v1::POINT_ENCODING_EIP2537, core::Encoding::kEip2537},
        {v1::POINT_ENCODING_ARKWORKS_COMPRESSED,
         core::Encoding::kArkworksCompressed},
        {v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED,
         core::Encoding::kArkworksUncompressed},
};
inline constexpr std::pair<v1::Encoding, core::Encoding> kValueEncodings[] = {
    {v1::ENCODING_FULL, core::Encoding::kFull},
    {v1::ENCODING_T2, core::Encoding::kT2},
    {v1::ENCODING_T6, core::Encoding::kT6},
    {v1::ENCODING_GNARK, core::Encoding::kGnark},
    {v1::ENCODING_BLST, core::Encoding::kBlst},
    {v1::ENCODING_ARKWORKS, core::Encoding::kArkworks},
    {v1::ENCODING_RFC6508, core::Encoding::kRfc6508},
    {v1::ENCODING_SM9, core::Encoding::kSm9},
};
inline constexpr std::pair<v1::HashFunction, core::HashFunction>
    kHashFunctions[] = {
        {v1::HASH_FUNCTION_UNSPECIFIED, core::HashFunction::kSha256},
        {v1::HASH_FUNCTION_KECCAK_256, core::HashFunction::kKeccak256},
};

// One of a suite's groups, and the scheduler's steps for it.
struct GroupSteps {
  // Returns null if the group has no such encoding.
  const core::EncodingSize* FindForm(core::Encoding encoding) const;

  const core::Group* group = nullptr;
  // The same object, or null in the target group.
  const core::PointGroup* points = nullptr;
  // Such as "bn254 g1". No other group of any suite has the same name.
  std::string name;

  Step<core::HashJob> hash;
  Step<core::DecodeJob> decode;
  Step<core::TabulateJob> tabulate;
  // Jobs with and without a table run different code, so they cannot share
  // lanes.
  Step<core::MultiplyJob> multiply;
  Step<core::MultiplyJob> multiply_with_table;
  Step<core::SumJob> sum;
  Step<core::BucketJob> buckets;
  Step<core::InterleaveJob> interleave;
  Step<core::EncodeJob> encode;
};

// A job that does nothing. A task awaits it to let more urgent jobs run.
struct PauseJob {};

struct ServedSuite {
  // On a symmetric suite, the same object as `g1`.
  const GroupSteps& g2() const { return math->symmetric() ? g1 : distinct_g2; }

  const core::SuiteInfo* info = nullptr;
  std::unique_ptr<core::Suite> math;
  std::unique_ptr<const Weights> weights;

  Step<PauseJob> pause;
  GroupSteps g1;
  GroupSteps distinct_g2;
  GroupSteps gt;
  Step<core::LinesJob> lines;
  Step<core::MillerJob> miller;
  Step<core::FinalExponentiationJob> final_exponentiation;
};

class Catalog {
 public:
  struct Options {
    std::span<const core::SuiteInfo> suites = core::AllSuites();
    core::Kernel kernel = core::Kernel::kPortable;
    bool allow_broken_suites = false;
    // Optional. Called once for each step, to get the observer of its batches.
    std::function<BatchObserver(std::string_view suite, std::string_view step)>
        observe;
  };

  // `scheduler` must stop before the catalog is destroyed.
  Catalog(const Options& options, Scheduler& scheduler);

  const std::deque<ServedSuite>& suites() const { return served_; }
  core::Kernel kernel() const { return kernel_; }

  // Returns null if that suite is not served.
  const ServedSuite* Find(std::string_view name) const;
  // Explains why Find returned null.
  Error Refusal(std::string_view name) const;

  // Returns the answer to ListSuites, except for the limits.
  v1::ListSuitesResponse Describe() const;

 private:
  std::span<const core::SuiteInfo> known_;
  std::string known_names_;
  core::Kernel kernel_;
  std::deque<ServedSuite> served_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CATALOG_H_
