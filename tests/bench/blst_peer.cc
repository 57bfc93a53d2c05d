#include "tests/bench/blst_peer.h"

#include <benchmark/benchmark.h>
#include <blst.h>

#include <cstdint>
#include <string>

#include "absl/log/absl_check.h"

namespace pairingd::bench {
namespace {

constexpr int kScalarBits = 255;

struct Operands {
  Operands() {
    const uint8_t seed[32] = {1};
    blst_keygen(&k, seed, sizeof(seed));
    blst_sk_to_pk_in_g1(&p, &k);
    blst_sk_to_pk_in_g2(&q, &k);
    blst_p1_to_affine(&p_affine, &p);
    blst_p2_to_affine(&q_affine, &q);
    blst_p1_compress(p_bytes, &p);
    blst_p2_compress(q_bytes, &q);
  }

  blst_scalar k;
  blst_p1 p;
  blst_p2 q;
  blst_p1_affine p_affine;
  blst_p2_affine q_affine;
  uint8_t p_bytes[48];
  uint8_t q_bytes[96];
};

void Register(const std::string& name, void (*run)(const Operands&)) {
  benchmark::RegisterBenchmark("blst/" + name, [run](benchmark::State& state) {
    const Operands operands;
    while (state.KeepRunning()) run(operands);
  });
}

}  // namespace

void RegisterBlst() {
  Register("pairing", [](const Operands& o) {
    blst_fp12 f;
    blst_miller_loop(&f, &o.q_affine, &o.p_affine);
    blst_final_exp(&f, &f);
  });
  Register("two_pairs", [](const Operands& o) {
    const blst_p1_affine* const p[] = {&o.p_affine, blst_p1_affine_generator()};
    const blst_p2_affine* const q[] = {blst_p2_affine_generator(), &o.q_affine};
    blst_fp12 f;
    blst_miller_loop_n(&f, q, p, 2);
    blst_final_exp(&f, &f);
  });
  Register("g1_multiple", [](const Operands& o) {
    blst_p1 multiple;
    blst_p1_mult(&multiple, &o.p, o.k.b, kScalarBits);
  });
  Register("g2_multiple", [](const Operands& o) {
    blst_p2 multiple;
    blst_p2_mult(&multiple, &o.q, o.k.b, kScalarBits);
  });
  Register("g1_decode", [](const Operands& o) {
    blst_p1_affine p;
    ABSL_CHECK(blst_p1_uncompress(&p, o.p_bytes) == BLST_SUCCESS &&
               blst_p1_affine_in_g1(&p));
  });
  Register("g2_decode", [](const Operands& o) {
    blst_p2_affine q;
    ABSL_CHECK(blst_p2_uncompress(&q, o.q_bytes) == BLST_SUCCESS &&
               blst_p2_affine_in_g2(&q));
  });
}

}  // namespace pairingd::bench
