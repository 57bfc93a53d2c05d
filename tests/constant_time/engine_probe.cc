// Runs whole requests through the engine under Valgrind, with every scalar and
// encoded point marked secret:
//
//   engine_probe [--public] SUITE
//
// --public sets public_operands, which the checker must then object to.

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "client/requests.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.

class Probe {
 public:
  Probe(const core::SuiteInfo& suite, bool public_operands)
      : suite_(suite.name),
        public_operands_(public_operands),
        engine_({.catalog = {.suites = {&suite, 1},
                             .kernel = core::SupportedKernels().back(),
                             .allow_broken_suites = true},
                 .always_combine = true}) {}

  void Run() {
    const v1::Point p = SecretPoint(v1::GROUP_G1);
    const v1::Point q = SecretPoint(v1::GROUP_G2);
    // The points of a fixed list are public, but its scalars are not.
    v1::Point fixed = Fixed(SumOf(Multiply(v1::GROUP_G1, Generator()), 3));
    fixed.mutable_sum()->set_include("\5");
    v1::Point unscaled = SumOf(p, 40);
    unscaled.mutable_sum()->clear_scalars();
    for (const v1::Point& sum : {SumOf(p, 9), fixed, unscaled}) {
      RequireSecret("a sum", Multiply(v1::GROUP_G1, sum).encoded());
    }

    // These share points, which public checks would merge by.
    const std::vector factors = {MakeFactor(Pairing(p, q), Scalar()),
                                 MakeFactor(Pairing(p, SumOf(q, 2)))};
    v1::CheckRequest check = MakeCheckRequest(suite_, factors, factors);
    check.mutable_allow()->set_identity(true);
    for (const v1::Result& result : Ask(check, 2)) {
      ABSL_CHECK(result.check().equal());
    }
    RequireSecret(
        "a product",
        Ask(MakeProductRequest(suite_, factors))[0].product().value());
  }

 private:
  template <typename Request>
  server::Results Ask(Request request, int copies = 1) {
    request.set_public_operands(public_operands_);
    request.mutable_allow()->set_unreduced_scalars(true);
    const std::vector operations(copies, MakeOperation(request));
    return engine_.Run("someone", {operations.begin(), operations.end()});
  }

  std::string Scalar() const {
    return RandomSecret(engine_.catalog().Find(suite_)->math->order().bytes());
  }

  v1::Point Multiply(v1::Group group, const v1::Point& point,
                     const std::string& scalar = "\1") {
    const server::Results results =
        Ask(MakeMultiplyRequest(suite_, group, {MakeTerm(point, scalar)}));
    ABSL_CHECK(results[0].has_multiply()) << results[0].error().message();
    return EncodedPoint(results[0].multiply().point());
  }

  v1::Point SecretPoint(v1::Group group) {
    return Multiply(group, Generator(), Scalar());
  }

  v1::Point SumOf(const v1::Point& member, int count) const {
    v1::Point point;
    for (int i = 0; i < count; ++i) {
      *point.mutable_sum()->mutable_points() += member.encoded();
      *point.mutable_sum()->mutable_scalars() += Scalar();
    }
    return point;
  }

  const std::string_view suite_;
  const bool public_operands_;
  server::Engine engine_;
};

}  // namespace
}  // namespace pairingd::test

int main(int argc, char** argv) {
  const pairingd::core::SuiteInfo* const suite =
      pairingd::core::FindSuite(argv[argc - 1]);
  ABSL_CHECK(suite != nullptr && pairingd::test::CheckerIsRunning());
  pairingd::test::Probe(*suite, argv[1] == std::string_view("--public")).Run();
  return EXIT_SUCCESS;
}
