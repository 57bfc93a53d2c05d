#include "core/suite/registry.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/cpu.h"
#include "core/suite/binary_factories.h"
#include "core/suite/bn254_factories.h"
#include "core/suite/mnt6_factories.h"
#include "core/suite/ss3_factories.h"
#include "core/suite/ssp_factories.h"
#include "core/suite/suite.h"

namespace pairingd::core {
namespace {

bool CpuRuns(Kernel kernel) {
  switch (kernel) {
    case Kernel::kAvx512:
      return CpuHasAvx512();
    case Kernel::kAvx2:
      return CpuHasAvx2();
    case Kernel::kPortable:
      break;
  }
  return CpuHasSsse3();
}

}  // namespace

std::string_view KernelName(Kernel kernel) {
  switch (kernel) {
    case Kernel::kAvx512:
      return "avx512";
    case Kernel::kAvx2:
      return "avx2";
    case Kernel::kPortable:
      break;
  }
  return "portable";
}

std::vector<Kernel> SupportedKernels() {
  std::vector<Kernel> supported;
  for (const Kernel kernel : kAllKernels) {
    if (CpuRuns(kernel)) supported.push_back(kernel);
  }
  return supported;
}

absl::StatusOr<Kernel> ChooseKernel(std::string_view name) {
  const std::vector<Kernel> supported = SupportedKernels();
  if (supported.empty()) {
    return absl::FailedPreconditionError(
        "this processor lacks SSSE3, which every kernel needs for hashing");
  }
  if (name == "auto") return supported.back();
  for (const Kernel kernel : kAllKernels) {
    if (name != KernelName(kernel)) continue;
    if (std::ranges::count(supported, kernel) != 0) return kernel;
    return absl::FailedPreconditionError(
        absl::StrCat("this processor cannot run the ", name, " kernel"));
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown kernel \"", name, "\"; choose auto, portable, avx2 or avx512"));
}

std::unique_ptr<Suite> SuiteInfo::Create(Kernel kernel) const {
  if (kernel == Kernel::kAvx512) return create_avx512();
  if (kernel == Kernel::kAvx2 && HasOwnCode(kernel)) return create_avx2();
  return create_portable();
}

bool SuiteInfo::HasOwnCode(Kernel kernel) const {
  return kernel != Kernel::kAvx2 || create_avx2 != nullptr;
}

std::span<const SuiteInfo> AllSuites() {
  static constexpr SuiteInfo kSuites[] = {
      {"bls12-381", "BLS12-381 with the optimal ate pairing; about 126 bits",
       Security::kRecommended, CreatePortableBls12381, CreateAvx512Bls12381},
      {"ssp-1536",
       "Supersingular curve over a 1536-bit prime field with the Tate pairing; "
       "at most 128 bits",
       Security::kRecommended, CreatePortableSsp1536, CreateAvx512Ssp1536},
      {"sakke-1024",
       "The supersingular curve of RFC 6509 with the Tate pairing; at most 112 "
       "bits",
       Security::kLegacy, CreatePortableSakke1024, CreateAvx512Sakke1024},
      {"bn254",
       "BN254 (alt_bn128) with the optimal ate pairing; about 100 bits",
       Security::kLegacy, CreatePortableBn254, CreateAvx512Bn254},
      {"ssp-512",
       "Supersingular curve over a 512-bit prime field with the Tate pairing",
       Security::kBroken, CreatePortableSsp512, CreateAvx512Ssp512},
      {"mnt6-159", "MNT curve over a 159-bit prime field with the Tate pairing",
       Security::kBroken, CreatePortableMnt159, CreateAvx512Mnt159},
      {"ss3-509", "Supersingular curve over F_3^509 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<509>, CreateAvx512Ss3<509>,
       CreateAvx2Ss3<509>},
      {"ss3-353", "Supersingular curve over F_3^353 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<353>, CreateAvx512Ss3<353>,
       CreateAvx2Ss3<353>},
      {"ss3-313", "Supersingular curve over F_3^313 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<313>, CreateAvx512Ss3<313>,
       CreateAvx2Ss3<313>},
      {"ss3-239", "Supersingular curve over F_3^239 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<239>, CreateAvx512Ss3<239>,
       CreateAvx2Ss3<239>},
      {"ss3-193", "Supersingular curve over F_3^193 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<193>, CreateAvx512Ss3<193>,
       CreateAvx2Ss3<193>},
      {"ss3-167", "Supersingular curve over F_3^167 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<167>, CreateAvx512Ss3<167>,
       CreateAvx2Ss3<167>},
      {"ss3-163", "Supersingular curve over F_3^163 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<163>, CreateAvx512Ss3<163>,
       CreateAvx2Ss3<163>},
      {"ss3-97", "Supersingular curve over F_3^97 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<97>, CreateAvx512Ss3<97>,
       CreateAvx2Ss3<97>},
      {"ss3-79", "Supersingular curve over F_3^79 with the Tate pairing",
       Security::kBroken, CreatePortableSs3<79>, CreateAvx512Ss3<79>,
       CreateAvx2Ss3<79>},
      {"ss2-1223", "Supersingular curve over F_2^1223 with the Tate pairing",
       Security::kBroken, CreatePortableSs21223, CreateAvx512Ss21223,
       CreateAvx2Ss21223},
      {"ss2-271", "Supersingular curve over F_2^271 with the Tate pairing",
       Security::kBroken, CreatePortableSs2271, CreateAvx512Ss2271,
       CreateAvx2Ss2271},
      {"tz2-103", "Trace-zero variety over F_2^103 with the Tate pairing",
       Security::kBroken, CreatePortableTz2103, CreateAvx512Tz2103,
       CreateAvx2Tz2103},
  };
  return kSuites;
}

const SuiteInfo* FindSuite(std::string_view name) {
  for (const SuiteInfo& suite : AllSuites()) {
    if (suite.name == name) return &suite;
  }
  return nullptr;
}

}  // namespace pairingd::core
