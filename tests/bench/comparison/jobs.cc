#include "tests/bench/comparison/jobs.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/requests.h"
#include "core/base/big_uint.h"
#include "core/group/scalar.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/row.h"

namespace pairingd::bench {
namespace {

using client::EncodedPoint;
using client::Fixed;
using client::Generator;
using client::MakeFactor;
using client::Pairing;
using core::BigUint;
using Numbers = std::vector<BigUint>;

constexpr size_t kScalarBytes = 32;

// Draws secrets, and makes what is published of them. A number may be negative
// or unreduced.
class Dealer {
 public:
  explicit Dealer(std::string_view suite)
      : suite_(
            core::FindSuite(suite)->Create(core::SupportedKernels().back())) {}

  Numbers Draw(size_t count) {
    Numbers numbers(count);
    for (BigUint& number : numbers) {
      std::string bytes(kScalarBytes, 0);
      for (char& byte : bytes) byte = static_cast<char>(random_());
      number = BigUint::FromBytes(bytes);
    }
    return numbers;
  }

  bool OneIn(int chances) { return random_() % chances == 0; }

  Strings Scalars(const Numbers& numbers) const {
    Strings scalars;
    for (const BigUint& number : numbers) {
      scalars.push_back(
          number.SignedMod(suite_->order().value()).ToBytes(kScalarBytes));
    }
    return scalars;
  }

  // The generator times each number.
  Strings G1(const Numbers& numbers) const {
    return Points(suite_->g1(), numbers);
  }
  Strings G2(const Numbers& numbers) const {
    return Points(suite_->g2(), numbers);
  }

  Strings Sign(const Strings& messages, const Numbers& secrets) const {
    std::vector<core::HashJob> hashes;
    for (const std::string& message : messages) {
      hashes.push_back({message, kSignatureDst});
    }
    const core::PointGroup& g2 = suite_->g2();
    return EncodeAll(
        g2, MultiplyAll(g2, Results(g2, &core::PointGroup::Hash, hashes),
                        Parse(secrets)));
  }

 private:
  std::vector<core::Scalar> Parse(const Numbers& numbers) const {
    std::vector<core::Scalar> scalars;
    for (const std::string& bytes : Scalars(numbers)) {
      scalars.push_back(ScalarOf(*suite_, bytes));
    }
    return scalars;
  }

  Strings Points(const core::PointGroup& group, const Numbers& numbers) const {
    const std::vector<core::Table> tables =
        TabulateAll(group, {group.generator()});
    const std::vector<core::Scalar> scalars = Parse(numbers);
    std::vector<core::MultiplyJob> jobs;
    jobs.reserve(scalars.size());
    for (const core::Scalar& scalar : scalars) {
      jobs.push_back({&group.generator(), &scalar, &tables.front()});
    }
    return EncodeAll(group,
                     Results(group, &core::Group::Multiply, std::move(jobs)));
  }

  std::unique_ptr<core::Suite> suite_;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

std::string Join(const Strings& list) { return absl::StrJoin(list, ""); }

// A lone false check is two thirds along, where a search by halves goes left
// and right in turn.
bool IsFalse(Falsehood falsehood, size_t index, size_t count) {
  return falsehood == Falsehood::kAll ||
         (falsehood == Falsehood::kOne && index == 2 * count / 3);
}

// Adds one to the number of each check that is to be false.
Numbers Spoiled(Numbers numbers, Falsehood falsehood) {
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (IsFalse(falsehood, i, numbers.size())) numbers[i] = numbers[i] + 1;
  }
  return numbers;
}

Job PublicChecks(size_t count, Falsehood falsehood, Item operands,
                 std::function<v1::CheckRequest(size_t)> check) {
  Job job = {std::move(operands), [count, check = std::move(check)] {
               v1::BatchRequest request;
               for (size_t i = 0; i < count; ++i) {
                 v1::CheckRequest& added =
                     *request.add_operations()->mutable_check();
                 added = check(i);
                 added.set_public_operands(true);
               }
               return request;
             }};
  for (size_t i = 0; i < count; ++i) {
    job.expected.push_back(Verdict(!IsFalse(falsehood, i, count)));
  }
  return job;
}

v1::Point FixedList(const std::string& points) {
  v1::Point list;
  list.mutable_sum()->set_points(points);
  list.set_fixed(true);
  return list;
}

v1::CheckRequest SignatureCheck(v1::Point key, std::string_view message,
                                std::string_view signature) {
  v1::CheckRequest check = client::MakeCheckRequest(kBls, {});
  *check.add_left() = MakeFactor(
      Pairing(std::move(key), client::HashedPoint(message, kSignatureDst)));
  *check.add_right() =
      MakeFactor(Pairing(Generator(), EncodedPoint(signature)));
  return check;
}

Job Signatures(size_t count, Falsehood falsehood, bool one_message) {
  Dealer dealer(kBls);
  const Numbers secrets = dealer.Draw(count);
  const Strings keys = dealer.G1(secrets);
  const Strings messages = dealer.Scalars(
      one_message ? Numbers(count, dealer.Draw(1)[0]) : dealer.Draw(count));
  const Strings signatures = dealer.Sign(messages, Spoiled(secrets, falsehood));
  return PublicChecks(
      count, falsehood,
      {kSignatureDst, Join(keys), Join(messages), Join(signatures)},
      [=](size_t i) {
        return SignatureCheck(Fixed(EncodedPoint(keys[i])), messages[i],
                              signatures[i]);
      });
}

}  // namespace

Job DistinctSignatures(size_t count, Falsehood falsehood) {
  return Signatures(count, falsehood, /*one_message=*/false);
}

Job SignaturesOfOneMessage(size_t count, Falsehood falsehood) {
  return Signatures(count, falsehood, /*one_message=*/true);
}

Job Aggregates(size_t count, Falsehood falsehood) {
  constexpr size_t kMembers = 400;
  Dealer dealer(kBls);
  const Numbers secrets = dealer.Draw(kMembers);
  const std::string committee = Join(dealer.G1(secrets));
  const Strings messages = dealer.Scalars(dealer.Draw(count));
  Strings bitmaps(count, std::string(kMembers / 8, 0));
  Numbers sums(count);
  for (size_t i = 0; i < count; ++i) {
    for (size_t member = 0; member < kMembers; ++member) {
      if (dealer.OneIn(10)) continue;
      char& byte = bitmaps[i][member / 8];
      byte = static_cast<char>(byte | 1 << (member % 8));
      sums[i] = sums[i] + secrets[member];
    }
  }
  const Strings signatures = dealer.Sign(messages, Spoiled(sums, falsehood));
  return PublicChecks(count, falsehood,
                      {kSignatureDst, committee, Join(messages),
                       Join(signatures), Join(bitmaps)},
                      [=](size_t i) {
                        v1::Point key = FixedList(committee);
                        key.mutable_sum()->set_include(bitmaps[i]);
                        return SignatureCheck(std::move(key), messages[i],
                                              signatures[i]);
                      });
}

Job KzgOpenings(size_t count, Falsehood falsehood) {
  Dealer dealer(kBls);
  const BigUint secret = dealer.Draw(1)[0];
  const Numbers places = dealer.Draw(count), values = dealer.Draw(count),
                quotients = dealer.Draw(count);
  Numbers committed(count);
  for (size_t i = 0; i < count; ++i) {
    committed[i] = values[i] + quotients[i] * (secret - places[i]);
  }
  const std::string tau = dealer.G2({secret})[0];
  const Strings commitments = dealer.G1(committed),
                proofs = dealer.G1(quotients), z = dealer.Scalars(places),
                y = dealer.Scalars(Spoiled(values, falsehood));
  return PublicChecks(
      count, falsehood,
      {tau, Join(commitments), Join(proofs), Join(z), Join(y)}, [=](size_t i) {
        v1::CheckRequest check = client::MakeCheckRequest(kBls, {});
        *check.add_left() =
            MakeFactor(Pairing(EncodedPoint(commitments[i]), Generator()));
        *check.add_left() =
            MakeFactor(Pairing(EncodedPoint(proofs[i]), Generator()), z[i]);
        *check.add_right() =
            MakeFactor(Pairing(Generator(), Generator()), y[i]);
        *check.add_right() = MakeFactor(
            Pairing(EncodedPoint(proofs[i]), Fixed(EncodedPoint(tau))));
        check.mutable_allow()->set_identity(true);
        return check;
      });
}

Job Groth16Proofs(size_t count, Falsehood falsehood) {
  constexpr size_t kInputs = 4;
  Dealer dealer("bn254");
  // The key and proofs are simulated. The logarithms of alpha, gamma and A are
  // drawn as multiples of delta's, so that C's needs no division.
  const Numbers drawn = dealer.Draw(4), ic = dealer.Draw(1 + kInputs);
  const BigUint &alpha = drawn[0], &beta = drawn[1], &gamma = drawn[2],
                &delta = drawn[3];
  Numbers a = dealer.Draw(count), b = dealer.Draw(count), c(count);
  Strings inputs;
  for (size_t i = 0; i < count; ++i) {
    const Numbers x = dealer.Draw(kInputs);
    BigUint statement = ic[0];
    for (size_t j = 0; j < kInputs; ++j) {
      statement = statement + x[j] * ic[1 + j];
    }
    c[i] = a[i] * b[i] - alpha * beta - gamma * statement;
    a[i] = a[i] * delta;
    inputs.push_back(Join(dealer.Scalars(x)));
  }
  const std::string key_g1 = dealer.G1({alpha * delta})[0],
                    input_points = Join(dealer.G1(ic));
  const Strings key_g2 = dealer.G2({beta, gamma * delta, delta}),
                proof_a = dealer.G1(a), proof_b = dealer.G2(b),
                proof_c = dealer.G1(Spoiled(c, falsehood));
  return PublicChecks(
      count, falsehood,
      {key_g1, Join(key_g2), input_points, Join(proof_a), Join(proof_b),
       Join(proof_c), Join(inputs)},
      [=, one = BigUint(1).ToBytes(kScalarBytes)](size_t i) {
        v1::CheckRequest check = client::MakeCheckRequest("bn254", {});
        *check.add_left() = MakeFactor(
            Pairing(EncodedPoint(proof_a[i]), EncodedPoint(proof_b[i])));
        v1::Point statement = FixedList(input_points);
        statement.mutable_sum()->set_scalars(absl::StrCat(one, inputs[i]));
        const auto add = [&](v1::Point g1, const std::string& g2) {
          *check.add_right() =
              MakeFactor(Pairing(std::move(g1), Fixed(EncodedPoint(g2))));
        };
        add(Fixed(EncodedPoint(key_g1)), key_g2[0]);
        add(std::move(statement), key_g2[1]);
        add(EncodedPoint(proof_c[i]), key_g2[2]);
        // The peer accepts the identity too, as EIP-197 does.
        check.mutable_allow()->set_identity(true);
        return check;
      });
}

Job MultiScalarMultiplication(size_t count, Falsehood /*falsehood*/) {
  Dealer dealer(kBls);
  const Numbers logarithms = dealer.Draw(count), k = dealer.Draw(count);
  BigUint total;
  for (size_t i = 0; i < count; ++i) total = total + k[i] * logarithms[i];
  const Item operands = {Join(dealer.G1(logarithms)), Join(dealer.Scalars(k))};
  const auto request = [operands] {
    v1::BatchRequest batch;
    v1::MultiplyRequest& multiply = *batch.add_operations()->mutable_multiply();
    multiply = client::MakeMultiplyRequest(kBls, v1::GROUP_G1, {});
    multiply.set_public_operands(true);
    v1::Point& sum = *multiply.add_terms()->mutable_point();
    sum = FixedList(operands[0]);
    sum.mutable_sum()->set_scalars(operands[1]);
    return batch;
  };
  return {operands, request, dealer.G1({total})};
}

}  // namespace pairingd::bench
