// The rows that call a Suite directly. Operands and results are decoded
// elements, except that pairingd's blindings end in their encoding.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/encoding.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/operands.h"
#include "tests/support/vectors.h"

namespace pairingd::bench {
namespace {

using core::Element;
using core::Encoding;

// The jobs that a step gets at once when lanes are full, and a peer's items.
constexpr size_t kJobs = 64;

std::vector<Element> PairEachAlone(const core::Suite& suite,
                                   const std::vector<Element>& p,
                                   const std::vector<Element>& q) {
  std::vector<Element> values;
  for (size_t i = 0; i < p.size(); ++i) {
    const core::MillerJob job = {.pairs = {{&p[i], &q[i]}}};
    values.push_back(std::move(PairAll(suite, {job}).front()));
  }
  return values;
}

// A library that pairs the points of `o`, and writes values in `encoding`.
Contestant PairingPeer(const Trial& trial, std::string_view program,
                       Encoding encoding, std::string_view suite,
                       const Operands& o, const std::vector<Element>& values) {
  return Peer(trial, program, absl::StrCat(suite, "/pairing"),
              Zip({EncodeAll(o.g1, o.p, Encoding::kUncompressed),
                   EncodeAll(o.g2, o.q, Encoding::kUncompressed)}),
              EncodeAll(o.gt, values, encoding));
}

Contest Pairings(const Trial& trial, std::string_view suite, bool alone) {
  const Operands o = trial.Draw(suite, kJobs);
  std::vector<Element> values;
  Contest contest = {InProcess(trial, kJobs, [&] {
    values =
        alone ? PairEachAlone(*o.suite, o.p, o.q) : PairAll(*o.suite, o.p, o.q);
  })};
  const auto add = [&](std::string_view program, Encoding form, bool aside) {
    contest.push_back(PairingPeer(trial, program, form, suite, o, values));
    contest.back().aside = aside;
  };
  if (suite == kBls) add("blst", Encoding::kBlst, false);
  if (suite != "bls12-377") add("mcl", Encoding::kArkworks, suite == kBls);
  add("gnark-crypto", Encoding::kGnark, suite == kBls);
  return Interleave(trial.rounds, contest);
}

Contest Checks(const Trial& trial) {
  const Operands o = trial.Draw(kBls, kJobs);
  const Equations e(o);
  std::vector<std::string> verdicts;
  const Contestant own = InProcess(trial, kJobs, [&] {
    verdicts.clear();
    for (const Element& quotient : e.Quotients()) {
      verdicts.push_back(Verdict(quotient.is_identity));
    }
  });
  const auto items = Zip({e.kp_bytes, o.q_bytes, o.p_bytes, e.kq_bytes});
  return Interleave(trial.rounds, {own, Peer(trial, "blst", "bls12-381/check",
                                             items, verdicts)});
}

// Blinds `bases` values in turn, through their tables, `width` at a time. mcl
// keeps no tables, so it gets an even sample of the same work.
Contest Blindings(const Trial& trial, size_t bases, size_t width) {
  const Operands o = trial.Draw(kBls, std::max(bases, kJobs));
  std::vector<Element> values = PairAll(*o.suite, o.p, o.q);
  values.resize(bases);
  const std::vector<core::Table> tables = TabulateAll(o.gt, values);

  std::vector<std::string> powers(o.size());
  const Contestant own = InProcess(trial, o.size(), [&] {
    for (size_t first = 0; first < o.size(); first += width) {
      std::vector<core::MultiplyJob> jobs;
      for (size_t i = first; i < std::min(first + width, o.size()); ++i) {
        jobs.push_back({&values[i % bases], &o.k[i], &tables[i % bases]});
      }
      std::ranges::move(EncodeAll(o.gt, Results(o.gt, &core::Group::Multiply,
                                                std::move(jobs))),
                        powers.begin() + first);
    }
  });

  std::vector<Element> sampled_values;
  std::vector<std::string> exponents, sampled_powers;
  for (size_t i = 0; i < o.size(); i += o.size() / kJobs) {
    sampled_values.push_back(values[i % bases]);
    exponents.push_back(o.k_bytes[i]);
    sampled_powers.push_back(powers[i]);
  }
  const Contestant mcl = Peer(
      trial, "mcl", "bls12-381/power",
      Zip({EncodeAll(o.gt, sampled_values, Encoding::kArkworks), exponents}),
      EncodeAll(o.gt, DecodeAll(o.gt, sampled_powers), Encoding::kArkworks));
  return Interleave(trial.rounds, {own, mcl});
}

// Lone pairings on a suite that no peer offers at a useful speed. The operands
// are those whose values PARI computed for tests/vectors/.
Contestant KnownPairings(const Trial& trial, std::string_view name) {
  const std::shared_ptr<const core::Suite> suite =
      core::FindSuite(name)->Create(trial.kernel);
  std::vector<std::string> g1, g2, expected;
  for (const test::PairVector& known : test::LoadVectors(name).pair) {
    const bool has_identity = known.g1.size() == 1 || known.g2.size() == 1;
    if (has_identity) continue;
    g1.push_back(known.g1);
    g2.push_back(known.g2);
    expected.push_back(known.value.full);
  }
  const auto pass = [suite, p = DecodeAll(suite->g1(), g1),
                     q = DecodeAll(suite->g2(), g2)] {
    return PairEachAlone(*suite, p, q);
  };
  CheckAgreement("pairingd", EncodeAll(suite->gt(), pass(), Encoding::kFull),
                 expected);
  return InProcess(trial, expected.size(), pass);
}

Row AgainstBlst(const std::string& suite, double bound) {
  return {"alone/" + suite,
          absl::StrCat("`", suite, "` pairing alone, against BLS12-381"),
          {Avx512(bound)},
          [suite](const Trial& trial) {
            const Operands o = trial.Draw(kBls, kJobs);
            return Interleave(trial.rounds,
                              {KnownPairings(trial, suite),
                               PairingPeer(trial, "blst", Encoding::kBlst, kBls,
                                           o, PairAll(*o.suite, o.p, o.q))});
          },
          "µs",
          suite};
}

// The bound is one that the portable code, run twice, does not reach by chance.
Row AgainstPortable(const std::string& suite) {
  return {"alone/" + suite,
          absl::StrCat("`", suite, "` pairing alone"),
          {Avx2(1.2)},
          [suite](const Trial& trial) {
            Trial plain = trial;
            plain.kernel = core::Kernel::kPortable;
            Contestant portable = KnownPairings(plain, suite);
            portable.name = "`portable`";
            return Interleave(trial.rounds,
                              {KnownPairings(trial, suite), portable});
          },
          "µs",
          suite};
}

}  // namespace

std::vector<Row> InProcessRows() {
  return {
      {"lanes/pairing",
       "Pairing in lanes",
       {Avx512(7), Avx2(2.8)},
       [](const Trial& t) { return Pairings(t, kBls, /*alone=*/false); }},
      {"lanes/check", "Two-pair check in lanes", {Avx512(7), Avx2()}, Checks},
      {"alone/pairing",
       "Pairing alone",
       {Avx512(2), Avx2()},
       [](const Trial& t) { return Pairings(t, kBls, /*alone=*/true); }},
      {"lanes/blinding",
       "Cached blinding in lanes",
       {Avx512(15), Avx2()},
       [](const Trial& t) { return Blindings(t, 8, kJobs); }},
      {"lanes/blinding_10000",
       "Cached blinding in lanes, 10,000 bases",
       {Avx512(10)},
       [](const Trial& t) { return Blindings(t, 10'000, kJobs); }},
      {"alone/blinding",
       "Cached blinding alone",
       {Avx512(7), Avx2()},
       [](const Trial& t) { return Blindings(t, 8, 1); }},
      {"lanes/bn254",
       "`bn254` pairing in lanes",
       {Avx512(6), Avx2(2.3)},
       [](const Trial& t) { return Pairings(t, "bn254", /*alone=*/false); },
       "µs",
       "bn254"},
      {"lanes/bls12-377",
       "BLS12-377 pairing in lanes against gnark-crypto",
       {Avx512(5), Avx2(2)},
       [](const Trial& t) { return Pairings(t, "bls12-377", /*alone=*/false); },
       "µs",
       "bls12-377"},
      AgainstBlst("ss3-97", AtMost(0.06)),
      AgainstBlst("ss2-1223", AtMost(0.4)),
      AgainstBlst("ss3-509", AtMost(2)),
      AgainstPortable("ss3-97"),
      AgainstPortable("ss2-1223"),
      AgainstPortable("ss3-509"),
  };
}

}  // namespace pairingd::bench
