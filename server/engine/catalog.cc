#include "server/engine/catalog.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/encoding.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/vartime/weights.h"

namespace pairingd::server {
namespace {

// A job weighs as much as it has pairs, terms or additions.
template <typename Job>
size_t Weigh(const Job& job) {
  size_t operands = 0;
  if constexpr (requires { job.pairs; }) operands = job.pairs.size();
  if constexpr (requires { job.terms; }) operands = job.terms.size();
  if constexpr (requires { job.sum; }) operands = job.sum.cost();
  return std::max<size_t>(operands, 1);
}

// Makes a suite's queues, in the order in which operations pass through them.
class StepMaker {
 public:
  StepMaker(const Catalog::Options& options, Scheduler& scheduler,
            ServedSuite& suite)
      : options_(options), scheduler_(scheduler), suite_(suite) {}

  void MakeAll() {
    const core::Suite& math = *suite_.math;
    // A pause stands for the work of the task that it resumes.
    suite_.pause = scheduler_.AddStep<PauseJob>(
        {.run = [](auto /*jobs*/) {}, .fixed_cost = kQuantum / 16});
    MakePointGroup("g1", math.g1(), suite_.g1);
    if (!math.symmetric()) {
      MakePointGroup("g2", math.g2(), suite_.distinct_g2);
    }
    suite_.lines = Make("lines", math, &core::Suite::PrepareLines);
    suite_.miller = Make("miller_loop", math, &core::Suite::MillerLoop);
    suite_.final_exponentiation =
        Make("final_power", math, &core::Suite::FinalExponentiation);
    MakeGroup("gt", math.gt(), suite_.gt);
  }

 private:
  template <typename Owner, typename Job>
  Step<Job> Make(std::string_view name, const Owner& owner,
                 void (Owner::*method)(core::Jobs<Job>) const) {
    return scheduler_.AddStep<Job>({
        .lanes = static_cast<size_t>(suite_.math->lanes()),
        .run = std::bind_front(method, &owner),
        .weigh = Weigh<Job>,
        .observer = options_.observe ? options_.observe(suite_.info->name, name)
                                     : nullptr,
    });
  }

  void MakePointGroup(const std::string& name, const core::PointGroup& group,
                      GroupSteps& steps) {
    steps.points = &group;
    steps.hash = Make(name + "_hash", group, &core::PointGroup::Hash);
    MakeGroup(name, group, steps);
  }

  void MakeGroup(const std::string& name, const core::Group& group,
                 GroupSteps& steps) {
    using core::Group;
    steps.group = &group;
    steps.name = absl::StrCat(suite_.info->name, " ", name);
    steps.decode = Make(name + "_decode", group, &Group::Decode);
    steps.tabulate = Make(name + "_tabulate", group, &Group::Tabulate);
    steps.multiply = Make(name + "_multiply", group, &Group::Multiply);
    steps.multiply_with_table =
        Make(name + "_multiply_with_table", group, &Group::Multiply);
    steps.buckets = Make(name + "_buckets", group, &Group::SumBucketsVartime);
    steps.interleave =
        Make(name + "_interleave", group, &Group::InterleaveVartime);
    steps.sum = Make(name + "_sum", group, &Group::Sum);
    steps.encode = Make(name + "_encode", group, &Group::Encode);
  }

  const Catalog::Options& options_;
  Scheduler& scheduler_;
  ServedSuite& suite_;
};

v1::Security ToProto(core::Security security) {
  switch (security) {
    case core::Security::kBroken:
      return v1::SECURITY_BROKEN;
    case core::Security::kLegacy:
      return v1::SECURITY_LEGACY;
    case core::Security::kRecommended:
      return v1::SECURITY_RECOMMENDED;
  }
}

std::string EncodedGenerator(const core::PointGroup& group) {
  core::EncodeJob job = {.element = &group.generator(),
                         .encoding = group.encodings().front().encoding};
  group.Encode({{&job}});
  return std::move(job.out);
}

void DescribeEncodings(const ServedSuite& served, v1::Suite& suite) {
  for (const auto& [name, encoding] : kValueEncodings) {
    const core::EncodingSize* const form = served.gt.FindForm(encoding);
    if (form == nullptr) continue;
    v1::EncodingSize& size = *suite.add_encodings();
    size.set_encoding(name);
    size.set_size_bytes(form->bytes);
  }
  for (const auto& [name, encoding] : kPointEncodings) {
    const core::EncodingSize* const g1 = served.g1.FindForm(encoding);
    const core::EncodingSize* const g2 = served.g2().FindForm(encoding);
    if (g1 == nullptr || g2 == nullptr) continue;
    v1::PointEncodingSize& size = *suite.add_point_encodings();
    size.set_encoding(name);
    size.set_g1_size_bytes(g1->bytes);
    size.set_g2_size_bytes(g2->bytes);
  }
}

// Lists the suites for an error message. The broken ones come last.
std::string NamesOf(std::span<const core::SuiteInfo> suites) {
  std::vector<std::string> sound;
  std::vector<std::string> broken;
  for (const core::SuiteInfo& info : suites) {
    const bool is_broken = info.security == core::Security::kBroken;
    (is_broken ? broken : sound).emplace_back(info.name);
  }
  if (!broken.empty()) {
    sound.push_back(absl::StrCat(sound.empty() ? "" : "and ", "the broken ",
                                 absl::StrJoin(broken, ", ")));
  }
  return absl::StrJoin(sound, ", ");
}

}  // namespace

const core::EncodingSize* GroupSteps::FindForm(core::Encoding encoding) const {
  const auto forms = group->encodings();
  const auto form =
      std::ranges::find(forms, encoding, &core::EncodingSize::encoding);
  return form == forms.end() ? nullptr : &*form;
}

Catalog::Catalog(const Options& options, Scheduler& scheduler)
    : known_(options.suites),
      known_names_(NamesOf(known_)),
      kernel_(options.kernel) {
  for (const core::SuiteInfo& info : known_) {
    if (info.security == core::Security::kBroken &&
        !options.allow_broken_suites) {
      continue;
    }
    ServedSuite& suite = served_.emplace_back();
    suite.info = &info;
    suite.math = info.Create(kernel_);
    suite.weights = std::make_unique<Weights>(*suite.math);
    StepMaker(options, scheduler, suite).MakeAll();
  }
}

const ServedSuite* Catalog::Find(std::string_view name) const {
  for (const ServedSuite& suite : served_) {
    if (suite.info->name == name) return &suite;
  }
  return nullptr;
}

Error Catalog::Refusal(std::string_view name) const {
  const auto info = std::ranges::find(known_, name, &core::SuiteInfo::name);
  if (info != known_.end()) {
    return {Reason::kBrokenSuite, "suite",
            absl::StrCat(info->name,
                         " is broken, and is served only if the server is "
                         "started with --allow_broken_suites")};
  }
  return {name.empty() ? Reason::kMissingField : Reason::kUnknownSuite, "suite",
          absl::StrCat(name.empty() ? "is required" : "is unknown",
                       "; the known suites are ", known_names_)};
}

v1::ListSuitesResponse Catalog::Describe() const {
  v1::ListSuitesResponse response;
  for (const ServedSuite& served : served_) {
    const core::Suite& math = *served.math;
    v1::Suite& suite = *response.add_suites();
    suite.set_name(served.info->name);
    suite.set_description(served.info->description);
    suite.set_security(ToProto(served.info->security));
    suite.set_symmetric(math.symmetric());
    suite.set_order(math.order().value().ToBytes(math.order().bytes()));
    suite.set_g1_generator(EncodedGenerator(math.g1()));
    suite.set_g2_generator(EncodedGenerator(math.g2()));
    suite.set_kernel(core::KernelName(
        served.info->HasOwnCode(kernel_) ? kernel_ : core::Kernel::kPortable));
    DescribeEncodings(served, suite);
  }
  return response;
}

}  // namespace pairingd::server
