// Arithmetic below the Suite interface. All of it needs
// CpuRuns(Kernel::kAvx512).

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_AVX512_PROBES_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_AVX512_PROBES_H_

#include <cstddef>
#include <memory>
#include <string>

namespace pairingd::bench {

// Independent products in one field.
class FieldProducts {
 public:
  // Fills every kernel's lanes, and stays in the first-level cache.
  static constexpr size_t kCount = 32;

  virtual ~FieldProducts() = default;

  // These strings are kCount elements in the wire format.
  virtual void SetOperands(const std::string& a, const std::string& b) = 0;
  virtual std::string Products() const = 0;

  virtual void Multiply() = 0;
};

// In the base fields of the suites that they name.
std::unique_ptr<FieldProducts> Avx512Ss397Products();
std::unique_ptr<FieldProducts> Avx512Ss3509Products();
std::unique_ptr<FieldProducts> Avx512Ss21223Products();
std::unique_ptr<FieldProducts> Avx512Ssp1536Products();

// How many instructions each of the next two runs.
inline constexpr int kProbeInstructions = 1 << 20;
// Independent 512-bit IFMA instructions, as fast as the core issues them.
void Avx512IssueIfma();
// Dependent additions, which take a cycle each.
void CountCycles();

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_AVX512_PROBES_H_
