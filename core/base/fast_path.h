// The shortcuts that give the same result as the general code, only sooner. No
// known answer can show that one has been lost, so each reports that it ran.

#ifndef PAIRINGD_CORE_BASE_FAST_PATH_H_
#define PAIRINGD_CORE_BASE_FAST_PATH_H_

namespace pairingd::core {

enum class FastPath {
  // A Miller loop from a point's precomputed lines.
  kLines,
  // Steps of a lone request that put the spare lanes to work.
  kLoneMillerLoop,
  kLoneFinalExponentiation,
  kLoneMultiply,
  kLoneHorner,
  kLoneSum,
  // A lone multiplication without a table: with one element across the lanes,
  // or else with a part of the scalar in each.
  kLoneForm,
  kLoneParts,
  // A table's entries are summed two at a time.
  kPairedEntries,
  // Another library does a scalar multiplication.
  kLibraryMultiply,
  // A step runs on a suite's second, scalar field.
  kScalarField,
};

// Does nothing. A test links a definition of its own, and can thus watch the
// very object code that the server runs.
void NoteFastPath(FastPath path);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_FAST_PATH_H_
