// mcl, with its run-time assembler and its IFMA code. Values come and go in the
// ARKWORKS encoding.

#include <mcl/bn_c384_256.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "tests/bench/peers/peer.h"

namespace pairingd::bench {
namespace {

void Choose(int curve) {
  ABSL_CHECK(mclBn_init(curve, MCLBN_COMPILED_TIME_VAR) == 0);
}

// Reads the big-endian coordinates of an uncompressed point.
void ReadCoordinates(std::string_view bytes,
                     const std::vector<mclBnFp*>& coordinates) {
  const size_t size = bytes.size() / coordinates.size();
  for (mclBnFp* coordinate : coordinates) {
    ABSL_CHECK(mclBnFp_setBigEndianMod(coordinate, bytes.data(), size) == 0);
    bytes.remove_prefix(size);
  }
}

mclBnFr DecodeScalar(std::string_view bytes) {
  mclBnFr k;
  ABSL_CHECK(mclBnFr_setBigEndianMod(&k, bytes.data(), bytes.size()) == 0);
  return k;
}

std::string Encode(const mclBnGT& value) {
  std::string bytes(sizeof(value), 0);
  bytes.resize(mclBnGT_serialize(bytes.data(), bytes.size(), &value));
  return bytes;
}

// Items: p, q, uncompressed.
template <int kCurve>
Work Pairings(Items items) {
  struct State {
    mclBnG1 p;
    mclBnG2 q;
    mclBnGT value;
  };
  Choose(kCurve);
  return ForEach(
      items,
      [](const Item& item) {
        State s = {};
        ReadCoordinates(item[0], {&s.p.x, &s.p.y});
        ReadCoordinates(item[1],
                        {&s.q.x.d[1], &s.q.x.d[0], &s.q.y.d[1], &s.q.y.d[0]});
        mclBnFp_setInt(&s.p.z, 1);
        mclBnFp_setInt(&s.q.z.d[0], 1);
        return s;
      },
      [](State& s) { mclBn_pairing(&s.value, &s.p, &s.q); },
      [](const State& s) { return Encode(s.value); });
}

// Items: value, exponent.
Work Powers(Items items) {
  struct State {
    mclBnFr k;
    mclBnGT base, power;
  };
  Choose(MCL_BLS12_381);
  return ForEach(
      items,
      [](const Item& item) {
        State s = {.k = DecodeScalar(item[1])};
        ABSL_CHECK(mclBnGT_deserialize(&s.base, item[0].data(),
                                       item[0].size()) == item[0].size());
        return s;
      },
      [](State& s) { mclBnGT_pow(&s.power, &s.base, &s.k); },
      [](const State& s) { return Encode(s.power); });
}

// Points of BLS12-381 are compressed, and decoding tests their membership.
void ChooseWireFormat() {
  Choose(MCL_BLS12_381);
  mclBn_setETHserialization(1);
  mclBn_verifyOrderG1(1);
}

mclBnG1 DecodeG1(std::string_view bytes) {
  mclBnG1 p;
  ABSL_CHECK(mclBnG1_deserialize(&p, bytes.data(), bytes.size()) ==
             bytes.size());
  return p;
}

std::string Encode(const mclBnG1& p) {
  std::string bytes(48, 0);
  mclBnG1_serialize(bytes.data(), bytes.size(), &p);
  return bytes;
}

// Items: compressed point, scalar. mcl multiplies them all in IFMA lanes.
Work WireG1Multiplications(Items items) {
  ChooseWireFormat();
  const auto results = std::make_shared<std::vector<std::string>>(items.size());
  const auto pass = [=] {
    std::vector<mclBnG1> points(items.size());
    std::vector<mclBnFr> scalars(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
      points[i] = DecodeG1(items[i][0]);
      scalars[i] = DecodeScalar(items[i][1]);
    }
    mclBnG1_mulEach(points.data(), scalars.data(), points.size());
    for (size_t i = 0; i < items.size(); ++i) (*results)[i] = Encode(points[i]);
  };
  return {pass, [=](size_t item) { return (*results)[item]; }};
}

Work MultiScalarMultiplication(Items items) {
  ChooseWireFormat();
  const auto points = std::make_shared<std::vector<mclBnG1>>();
  for (const auto bytes : Split(items[0][0], 48)) {
    points->push_back(DecodeG1(bytes));
  }
  return BytesToBytes(items, [points](const Item& item) {
    std::vector<mclBnFr> scalars;
    for (const auto bytes : Split(item[1], 32)) {
      scalars.push_back(DecodeScalar(bytes));
    }
    mclBnG1 sum;
    mclBnG1_mulVec(&sum, points->data(), scalars.data(), scalars.size());
    return Encode(sum);
  });
}

}  // namespace
}  // namespace pairingd::bench

int main(int argc, char** argv) {
  namespace bench = pairingd::bench;
  const int version = mclBn_getVersion();
  return bench::RunPeer(
      argc, argv, absl::StrFormat("mcl %x.%02x", version >> 8, version & 0xff),
      {{"bls12-381/pairing", bench::Pairings<MCL_BLS12_381>},
       {"bn254/pairing", bench::Pairings<MCL_BN_SNARK1>},
       {"bls12-381/power", bench::Powers},
       {"wire_g1_multiply", bench::WireG1Multiplications},
       {"job_msm", bench::MultiScalarMultiplication}});
}
