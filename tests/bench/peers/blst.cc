// blst. Values leave in the BLST encoding, points compressed, and verdicts as a
// byte. Work named wire_* includes decoding, membership tests and encoding.

#include <sys/random.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "tests/bench/blst_steps.h"
#include "tests/bench/peers/peer.h"

namespace pairingd::bench::blst {
namespace {

std::string Verdict(bool equal) { return {static_cast<char>(equal)}; }

// Items: p, q.
Work Pairings(Items items) {
  struct State {
    G1 p;
    G2 q;
    blst_fp12 value;
  };
  return ForEach(
      items,
      [](const Item& item) {
        return State{.p = DecodeG1(item[0]), .q = DecodeG2(item[1])};
      },
      [](State& s) { s.value = Pairing(s.p, s.q); },
      [](const State& s) { return Encode(s.value); });
}

Work WirePairings(Items items) {
  return BytesToBytes(items, [](const Item& item) {
    return Encode(Pairing(DecodeG1(item[0]), DecodeG2(item[1])));
  });
}

// Items: p0, q0, p1, q1.
struct Equation {
  explicit Equation(const Item& item)
      : p0(DecodeG1(item[0])),
        p1(DecodeG1(item[2])),
        q0(DecodeG2(item[1])),
        q1(DecodeG2(item[3])) {}

  bool Holds() const { return Check(p0, q0, p1, q1); }

  G1 p0, p1;
  G2 q0, q1;
};

Work Checks(Items items) {
  struct State {
    Equation equation;
    bool holds = false;
  };
  return ForEach(
      items, [](const Item& item) { return State{Equation(item)}; },
      [](State& s) { s.holds = s.equation.Holds(); },
      [](const State& s) { return Verdict(s.holds); });
}

Work WireChecks(Items items) {
  return BytesToBytes(
      items, [](const Item& item) { return Verdict(Equation(item).Holds()); });
}

// Items: key, message, dst, signature. They share a key, decoded beforehand.
Work WireSignatures(Items items) {
  return BytesToBytes(items, [key = DecodeG1(items[0][0])](const Item& item) {
    return Verdict(Check(key, HashToG2(item[1], item[2]),
                         *blst_p1_affine_generator(), DecodeG2(item[3])));
  });
}

// Items: point, scalar.
template <auto kDecode>
Work WireMultiplications(Items items) {
  return BytesToBytes(items, [](const Item& item) {
    return Encode(Multiple(kDecode(item[0]), DecodeScalar(item[1])));
  });
}

// Items: p, q, exponent. They share their points, decoded beforehand.
Work WireBlindings(Items items) {
  return BytesToBytes(items, [p = DecodeG1(items[0][0]),
                              q = DecodeG2(items[0][1])](const Item& item) {
    return Encode(Pairing(Multiple(p, DecodeScalar(item[2])), q));
  });
}

constexpr size_t kG1Bytes = 48;
constexpr size_t kG2Bytes = 96;
constexpr size_t kMessageBytes = 32;

// As in blst's own batch verification.
using Weight = uint64_t;
constexpr size_t kWeightBits = 64;

std::vector<Weight> DrawWeights(size_t count) {
  std::vector<Weight> weights(count);
  const size_t size = count * sizeof(Weight);
  ABSL_CHECK(getrandom(weights.data(), size, 0) == size);
  return weights;
}

template <auto kDecode>
auto DecodeList(std::string_view list, size_t size) {
  std::vector<decltype(kDecode(list))> points;
  for (const auto bytes : Split(list, size)) points.push_back(kDecode(bytes));
  return points;
}

// Each scalar is little-endian, and just long enough for `bits`.
G1 Pippenger(const std::vector<G1>& points, const void* scalars, size_t bits) {
  std::vector<limb_t> scratch(
      blst_p1s_mult_pippenger_scratch_sizeof(points.size()) / sizeof(limb_t));
  // A null second pointer tells blst that the first is to an array.
  const G1* const p[] = {points.data(), nullptr};
  const uint8_t* const k[] = {static_cast<const uint8_t*>(scalars), nullptr};
  blst_p1 sum;
  blst_p1s_mult_pippenger(&sum, p, points.size(), k, bits, scratch.data());
  G1 affine;
  blst_p1_to_affine(&affine, &sum);
  return affine;
}

G2 WeightedSum(const std::vector<G2>& points,
               const std::vector<Weight>& weights) {
  std::vector<limb_t> scratch(
      blst_p2s_mult_pippenger_scratch_sizeof(points.size()) / sizeof(limb_t));
  const G2* const q[] = {points.data(), nullptr};
  const uint8_t* const k[] = {reinterpret_cast<const uint8_t*>(weights.data()),
                              nullptr};
  blst_p2 sum;
  blst_p2s_mult_pippenger(&sum, q, points.size(), k, kWeightBits,
                          scratch.data());
  G2 affine;
  blst_p2_to_affine(&affine, &sum);
  return affine;
}

// The calls that the Go binding's MultipleAggregateVerify makes, on one thread.
// With `pippenger`, the signatures are summed by that method instead.
bool VerifyTogether(const std::vector<G1>& keys, const Item& item,
                    bool pippenger) {
  const std::string& dst = item[0];
  const std::vector<std::string_view> messages = Split(item[2], kMessageBytes);
  const std::vector<G2> signatures = DecodeList<DecodeG2>(item[3], kG2Bytes);
  const std::vector<Weight> weights = DrawWeights(keys.size());
  std::vector<limb_t> memory(blst_pairing_sizeof() / sizeof(limb_t));
  auto* const context = reinterpret_cast<blst_pairing*>(memory.data());
  blst_pairing_init(context, /*hash_or_encode=*/true, In(dst), dst.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    ABSL_CHECK(blst_pairing_mul_n_aggregate_pk_in_g1(
                   context, &keys[i], pippenger ? nullptr : &signatures[i],
                   reinterpret_cast<const uint8_t*>(&weights[i]), kWeightBits,
                   In(messages[i]), kMessageBytes) == BLST_SUCCESS);
  }
  blst_pairing_commit(context);
  if (!pippenger) return blst_pairing_finalverify(context);
  const G2 sum = WeightedSum(signatures, weights);
  blst_fp12 right;
  blst_aggregated_in_g2(&right, &sum);
  return blst_pairing_finalverify(context, &right);
}

template <bool kPippenger>
Work DistinctSignatures(Items items) {
  return BytesToBytes(items, [keys = DecodeList<DecodeG1>(
                                  items[0][1], kG1Bytes)](const Item& item) {
    return Verdict(VerifyTogether(keys, item, kPippenger));
  });
}

Work SignaturesOfOneMessage(Items items) {
  return BytesToBytes(items, [keys = DecodeList<DecodeG1>(
                                  items[0][1], kG1Bytes)](const Item& item) {
    const std::vector<Weight> weights = DrawWeights(keys.size());
    return Verdict(
        Check(Pippenger(keys, weights.data(), kWeightBits),
              HashToG2(item[2].substr(0, kMessageBytes), item[0]),
              *blst_p1_affine_generator(),
              WeightedSum(DecodeList<DecodeG2>(item[3], kG2Bytes), weights)));
  });
}

Work Aggregates(Items items) {
  return BytesToBytes(items, [committee = DecodeList<DecodeG1>(
                                  items[0][1], kG1Bytes)](const Item& item) {
    std::vector<G1> keys;
    for (const auto bits : Split(item[4], (committee.size() + 7) / 8)) {
      std::vector<const G1*> signers;
      for (size_t i = 0; i < committee.size(); ++i) {
        if ((In(bits)[i / 8] >> (i % 8)) & 1) signers.push_back(&committee[i]);
      }
      blst_p1 sum;
      blst_p1s_add(&sum, signers.data(), signers.size());
      blst_p1_to_affine(&keys.emplace_back(), &sum);
    }
    return Verdict(VerifyTogether(keys, item, /*pippenger=*/false));
  });
}

Work MultiScalarMultiplication(Items items) {
  return BytesToBytes(items, [points = DecodeList<DecodeG1>(
                                  items[0][0], kG1Bytes)](const Item& item) {
    const auto scalars = DecodeList<DecodeScalar>(item[1], sizeof(blst_scalar));
    return Encode(Pippenger(points, scalars.data(), kScalarBits));
  });
}

}  // namespace
}  // namespace pairingd::bench::blst

int main(int argc, char** argv) {
  namespace blst = pairingd::bench::blst;
  return pairingd::bench::RunPeer(
      argc, argv, "blst " BLST_VERSION,
      {{"bls12-381/pairing", blst::Pairings},
       {"bls12-381/check", blst::Checks},
       {"wire_pairing", blst::WirePairings},
       {"wire_check", blst::WireChecks},
       {"wire_signature", blst::WireSignatures},
       {"wire_g1_multiply", blst::WireMultiplications<blst::DecodeG1>},
       {"wire_g2_multiply", blst::WireMultiplications<blst::DecodeG2>},
       {"wire_blinding", blst::WireBlindings},
       {"job_signatures", blst::DistinctSignatures<false>},
       {"job_signatures_pippenger", blst::DistinctSignatures<true>},
       {"job_one_message", blst::SignaturesOfOneMessage},
       {"job_aggregates", blst::Aggregates},
       {"job_msm", blst::MultiScalarMultiplication}});
}
