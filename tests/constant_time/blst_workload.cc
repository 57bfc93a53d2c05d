#include "tests/constant_time/blst_workload.h"

#include <memory>
#include <span>
#include <string>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/curve/format/point_format.h"
#include "core/curve/format/standard_formats.h"
#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/blst/field.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {

void RunBlstWorkload() {
  const std::unique_ptr<core::Suite> suite = core::CreatePortableBls12381();
  for (const int degree : {1, 2}) {
    const core::PointGroup& group = degree == 1 ? suite->g1() : suite->g2();
    const core::ZcashFormat format(
        core::FieldShape(core::kBls12381Prime, 1, degree));
    for (const core::EncodingSize& form : format.encodings()) {
      const std::string bytes =
          Secret(core::EncodeAll(group, {group.generator()}, form.encoding)[0]);
      core::PointBytes point;
      ABSL_CHECK(format.Unpack(form.encoding, bytes, &point) ==
                 core::Verdict::kOk);
      ABSL_CHECK(core::DecompressAndTestWithBlst(format, point).Declassify());
      RequireSecret(
          "a lone point",
          std::as_bytes(std::span(point.y).first(format.field().bytes())));
    }
  }
}

}  // namespace pairingd::test
