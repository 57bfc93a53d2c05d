#include "tests/soak/workload.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "blst.h"
#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::soak {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.

constexpr char kSuite[] = "bls12-381";
constexpr std::string_view kDst = "PAIRINGD-SOAK";
constexpr int kCasesOfEachKind = 512;
constexpr int kBatches = 256;
constexpr size_t kMinOperations = 16;
constexpr size_t kMaxOperations = 96;

// Any string this long is below the group order.
constexpr size_t kScalarBytes = 31;

byte* Bytes(std::string& text) { return reinterpret_cast<byte*>(text.data()); }
const byte* Bytes(std::string_view text) {
  return reinterpret_cast<const byte*>(text.data());
}

// `k` is big-endian, and blst's scalars are not.
template <typename Point>
Point Times(void (*multiply)(Point*, const Point*, const byte*, size_t),
            const Point& point, std::string k) {
  std::ranges::reverse(k);
  Point product;
  multiply(&product, &point, Bytes(k), 8 * k.size());
  return product;
}

v1::Point Encoded(const blst_p1& point) {
  std::string bytes(48, '\0');
  blst_p1_compress(Bytes(bytes), &point);
  return EncodedPoint(bytes);
}

v1::Point Encoded(const blst_p2& point) {
  std::string bytes(96, '\0');
  blst_p2_compress(Bytes(bytes), &point);
  return EncodedPoint(bytes);
}

std::string PairingOf(const blst_p1& p, const blst_p2& q) {
  blst_p1_affine g1;
  blst_p2_affine g2;
  blst_p1_to_affine(&g1, &p);
  blst_p2_to_affine(&g2, &q);
  blst_fp12 value;
  blst_miller_loop(&value, &g2, &g1);
  blst_final_exp(&value, &value);
  std::string bytes(576, '\0');
  blst_bendian_from_fp12(Bytes(bytes), &value);
  return bytes;
}

struct Case {
  v1::Operation operation;
  v1::Result result = {};
};

class CaseMaker {
 public:
  explicit CaseMaker(uint32_t seed) : random_(seed) {}

  Case Pair() {
    const blst_p1 p = G1(Scalar());
    const blst_p2 q = G2(Scalar());
    v1::PairRequest request = MakePairRequest(kSuite, Encoded(p), Encoded(q));
    request.set_encoding(v1::ENCODING_BLST);
    Case made = {MakeOperation(request)};
    made.result.mutable_pair()->set_value(PairingOf(p, q));
    return made;
  }

  Case Blind() {
    const blst_p1 p = G1(Scalar());
    const blst_p2 q = G2(Scalar());
    const std::vector exponents = {Scalar(), Scalar(), Scalar()};
    v1::BlindRequest request = MakeBlindRequest(
        kSuite, Pairing(Encoded(p), Encoded(q), v1::CACHE_POLICY_USE),
        exponents);
    request.set_encoding(v1::ENCODING_BLST);
    Case made = {MakeOperation(request)};
    for (const std::string& k : exponents) {
      made.result.mutable_blind()->add_values(
          PairingOf(Times(blst_p1_mult, p, k), q));
    }
    return made;
  }

  // A BLS signature. Most are public checks, and a few are another key's.
  Case Check() {
    const std::string key = Scalar();
    const std::string message = Scalar();
    const bool valid = random_() % 8 != 0;
    blst_p1 hash;
    blst_hash_to_g1(&hash, Bytes(message), message.size(), Bytes(kDst),
                    kDst.size());
    const blst_p1 signature = Times(blst_p1_mult, hash, valid ? key : Scalar());
    Case made = {MakeOperation(MakeCheckRequest(
        kSuite,
        {MakeFactor(
            Pairing(HashedPoint(message, kDst), Fixed(Encoded(G2(key)))))},
        {MakeFactor(Pairing(Encoded(signature), Generator()))}))};
    made.operation.mutable_check()->set_public_operands(random_() % 4 != 0);
    made.result.mutable_check()->set_equal(valid);
    return made;
  }

  Case Multiply() {
    const blst_p2 q = G2(Scalar());
    const std::string k = Scalar();
    Case made = {MakeOperation(MakeMultiplyRequest(
        kSuite, v1::GROUP_G2, {MakeTerm(Fixed(Encoded(q)), k)}))};
    made.result.mutable_multiply()->set_point(
        Encoded(Times(blst_p2_mult, q, k)).encoded());
    return made;
  }

  // A sum over some points of a list, which may be fixed, and may be public.
  Case Sum() {
    v1::Point list;
    list.set_fixed(random_() % 2 == 0);
    v1::PointSum& sum = *list.mutable_sum();
    sum.set_include(std::string(1, static_cast<char>(random_() | 1)));
    blst_p1 total = {};
    for (int i = 0; i < 8; ++i) {
      const blst_p1 p = G1(Scalar());
      const std::string k = '\0' + Scalar();
      sum.mutable_points()->append(Encoded(p).encoded());
      sum.mutable_scalars()->append(k);
      if ((sum.include()[0] >> i & 1) == 0) continue;
      const blst_p1 term = Times(blst_p1_mult, p, k);
      blst_p1_add_or_double(&total, &total, &term);
    }
    Case made = {MakeOperation(
        MakeMultiplyRequest(kSuite, v1::GROUP_G1, {MakeTerm(list)}))};
    made.operation.mutable_multiply()->set_public_operands(random_() % 2 == 0);
    made.result.mutable_multiply()->set_point(Encoded(total).encoded());
    return made;
  }

  // Its base takes a place in the cache until it fails.
  Case Invalid() {
    Case made = {MakeOperation(
        MakeBlindRequest(kSuite,
                         Pairing(Encoded(G1(Scalar())), Encoded(blst_p2{}),
                                 v1::CACHE_POLICY_USE),
                         {Scalar()}))};
    made.result.mutable_error()->set_reason("IDENTITY_NOT_ALLOWED");
    return made;
  }

 private:
  static blst_p1 G1(const std::string& k) {
    return Times(blst_p1_mult, *blst_p1_generator(), k);
  }
  static blst_p2 G2(const std::string& k) {
    return Times(blst_p2_mult, *blst_p2_generator(), k);
  }

  std::string Scalar() {
    std::string k(kScalarBytes, '\0');
    for (char& digit : k) digit = static_cast<char>(random_());
    return k;
  }

  std::mt19937 random_;
};

// Leaves out `cache_hit`, and an error's wording.
bool Same(const v1::Result& a, const v1::Result& b) {
  return a.response_case() == b.response_case() &&
         a.pair().value() == b.pair().value() &&
         std::ranges::equal(a.blind().values(), b.blind().values()) &&
         a.check().equal() == b.check().equal() &&
         a.multiply().point() == b.multiply().point() &&
         a.error().reason() == b.error().reason();
}

}  // namespace

bool Batch::Accepts(const std::string& response) const {
  v1::BatchResponse parsed;
  return parsed.ParseFromString(response) &&
         std::ranges::equal(parsed.results(), results, Same);
}

std::vector<Batch> MakeWorkload(uint32_t seed) {
  std::mt19937 random(seed);
  CaseMaker maker(random());
  std::vector<Case> cases;
  for (int i = 0; i < kCasesOfEachKind; ++i) {
    cases.insert(cases.end(), {maker.Pair(), maker.Blind(), maker.Check(),
                               maker.Multiply(), maker.Sum(), maker.Invalid()});
  }
  std::uniform_int_distribution<size_t> length(kMinOperations, kMaxOperations);
  // Some cases recur often enough to earn tables and lines, and most do not.
  std::geometric_distribution<size_t> popular(0.02);
  std::vector<Batch> batches(kBatches);
  for (Batch& batch : batches) {
    v1::BatchRequest request;
    for (size_t i = length(random); i > 0; --i) {
      const size_t index = i % 2 == 0 ? popular(random) : random();
      const Case& chosen = cases[index % cases.size()];
      *request.add_operations() = chosen.operation;
      batch.results.push_back(chosen.result);
    }
    batch.request = request.SerializeAsString();
  }
  return batches;
}

}  // namespace pairingd::soak
