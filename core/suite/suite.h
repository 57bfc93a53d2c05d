// The one virtual boundary between the server and the mathematics.
//
// A suite is three groups of one prime order, and a pairing from the first two
// to the third. Work is done in steps. A step takes any number of jobs, runs
// them side by side in the kernel's lanes, and fills in each job's `out`:
//
//   MillerJob miller{.pairs = {{.g1 = &p, .g2 = &q}}};
//   suite.MillerLoop({{&miller}});
//   FinalExponentiationJob last{.factors = {&miller.out}};
//   suite.FinalExponentiation({{&last}});  // last.out is e(p, q).
//
// No job affects another's result. A suite is immutable, and any number of
// threads may call it at once. Operands must come from the same Suite object.
// Steps take constant time, except in whether an operand is valid or the
// identity, in hashing on suites that have no RFC 9380 map, and where their
// names end in Vartime.

#ifndef PAIRINGD_CORE_SUITE_SUITE_H_
#define PAIRINGD_CORE_SUITE_SUITE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/base/secret.h"
#include "core/group/public_digits.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"

namespace pairingd::core {

// A kernel's own data, which means nothing outside it. Wiped when destroyed.
template <typename Tag>
struct Opaque {
  size_t bytes() const { return words.size() * sizeof(uint64_t); }

  SecretVector<uint64_t> words = {};
  // The element, or the one that this was computed from, is the identity.
  bool is_identity = false;
};

// A member of a group: an affine point, or the T2 form of a pairing value.
using Element = Opaque<struct ElementTag>;
// Precomputed multiples of one element, which make multiplying it cheaper.
using Table = Opaque<struct TableTag>;
// The part of a Miller loop that depends on one point alone.
using Lines = Opaque<struct LinesTag>;
// A product of pairings that lacks its final exponentiation.
using MillerValue = Opaque<struct MillerValueTag>;

template <typename Job>
using Jobs = std::span<Job* const>;

struct DecodeJob {
  std::string_view bytes;  // Untrusted.
  Encoding encoding;       // One of the group's encodings().
  Verdict verdict = Verdict::kOk;
  Element out = {};  // Set if the verdict is kOk.
};

struct EncodeJob {
  const Element* element;
  Encoding encoding;  // One of the group's encodings().
  std::string out = {};
};

struct HashJob {
  std::string_view message;
  std::string_view dst;  // Not empty.
  // One of the group's hash_functions().
  HashFunction function = HashFunction::kSha256;
  Element out = {};
};

struct TabulateJob {
  const Element* base;
  Table out = {};
};

struct MultiplyJob {
  const Element* base;
  const Scalar* scalar;
  const Table* table = nullptr;  // Of `base`, if there is one.
  Element out = {};
};

struct SumJob {
  struct Term {
    const Element* element;
    bool negate = false;
  };
  std::vector<Term> terms;  // Any number.
  Element out = {};
};

// The two kinds of job into which multi_scalar.h cuts a sum of public
// multiples.
struct BucketJob {
  BucketSum sum;
  Element out = {};
};

struct InterleaveJob {
  InterleavedSum sum;
  Element out = {};
};

struct LinesJob {
  const Element* point;  // In Suite::lines_group().
  Lines out = {};
};

struct MillerJob {
  struct Pair {
    const Element* g1;
    const Element* g2;
    // Of the point that is in Suite::lines_group(), if there are any.
    const Lines* lines = nullptr;
    bool invert = false;
  };
  std::vector<Pair> pairs;  // Any number.
  MillerValue out = {};
};

struct FinalExponentiationJob {
  std::vector<const MillerValue*> factors;  // Any number.
  Element out = {};                         // In Suite::gt().
};

// One of the three groups, written additively: in the target group Multiply
// raises to a power, and Sum takes a product.
class Group {
 public:
  virtual ~Group() = default;

  // The forms that this group reads and writes. The first is the default.
  virtual std::span<const EncodingSize> encodings() const = 0;
  // The length of an Element, and the size of a Table.
  virtual size_t element_words() const = 0;
  virtual size_t table_bytes() const = 0;
  // About how many multiplications of one base repay the making of its Table.
  virtual int table_payoff() const = 0;
  // How scalars are split along the group's endomorphism.
  virtual const Splitter& splitter() const = 0;

  // Accepts only canonical strings of elements whose order divides r.
  virtual void Decode(Jobs<DecodeJob> jobs) const = 0;
  virtual void Encode(Jobs<EncodeJob> jobs) const = 0;
  virtual void Tabulate(Jobs<TabulateJob> jobs) const = 0;
  virtual void Multiply(Jobs<MultiplyJob> jobs) const = 0;
  virtual void Sum(Jobs<SumJob> jobs) const = 0;
  virtual void SumBucketsVartime(Jobs<BucketJob> jobs) const = 0;
  virtual void InterleaveVartime(Jobs<InterleaveJob> jobs) const = 0;
};

class PointGroup : public Group {
 public:
  virtual const Element& generator() const = 0;
  // What messages can be hashed with. The first is SHA-256.
  virtual std::span<const HashFunction> hash_functions() const {
    static constexpr HashFunction kDefault[] = {HashFunction::kSha256};
    return kDefault;
  }
  // Whether hashing is by trial, so that its time depends on the message.
  virtual bool hashes_in_variable_time() const { return false; }
  virtual void Hash(Jobs<HashJob> jobs) const = 0;
};

class Suite {
 public:
  virtual ~Suite() = default;

  // How many jobs of a step take the same time as one.
  virtual int lanes() const = 0;
  virtual const Order& order() const = 0;

  // On a symmetric suite, g1() and g2() are the same object.
  virtual const PointGroup& g1() const = 0;
  virtual const PointGroup& g2() const = 0;
  virtual const Group& gt() const = 0;
  bool symmetric() const { return &g1() == &g2(); }

  // The group whose points have Lines, or null where they would save nothing.
  // On a symmetric suite a Pair's lines are those of its `g2`; its points can
  // be swapped to suit.
  virtual const PointGroup* lines_group() const = 0;
  // The size of one point's Lines.
  virtual size_t lines_bytes() const = 0;

  virtual void PrepareLines(Jobs<LinesJob> jobs) const = 0;
  virtual void MillerLoop(Jobs<MillerJob> jobs) const = 0;
  virtual void FinalExponentiation(Jobs<FinalExponentiationJob> jobs) const = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_SUITE_H_
