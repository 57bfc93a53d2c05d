#include "tests/e2e/operands.h"

#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

Operands::Operands(const SuiteAndKernel& choice) : choice_(choice) {}

bool Operands::slow() const {
  return vectors_.order.size() > 32 || vectors_.g1.size() > 64;
}

std::vector<v1::Group> Operands::groups() const {
  if (vectors_.g1 == vectors_.g2) return {v1::GROUP_G1};
  return {v1::GROUP_G1, v1::GROUP_G2};
}

std::string Operands::Scalar(int k) const {
  const int size = std::abs(k);
  const std::string bytes = {static_cast<char>(size >> 8),
                             static_cast<char>(size)};
  return k < 0 ? r_.Negate(bytes) : r_.Reduce(bytes);
}

std::string Operands::RandomScalar() {
  std::string bytes(2 * vectors_.order.size(), '\0');
  for (char& byte : bytes) byte = static_cast<char>(random_());
  return r_.Reduce(bytes);
}

template <typename Request>
const v1::Result& Operands::Ask(Request request) {
  request.mutable_allow()->set_identity(true);
  const v1::Operation operation = client::MakeOperation(std::move(request));
  const auto [known, is_new] =
      answers_.try_emplace(operation.SerializeAsString());
  v1::Result& result = known->second;
  if (is_new) result = LocalEngine::Shared(choice_).Alone(operation);
  if (result.has_error()) throw std::runtime_error(result.error().message());
  return result;
}

v1::Point Operands::Multiple(v1::Group group, std::string_view k,
                             const v1::Point& origin,
                             v1::PointEncoding encoding) {
  auto request = client::MakeMultiplyRequest(
      suite(), group, {client::MakeTerm(client::Fixed(origin), k)});
  request.set_encoding(encoding);
  return client::EncodedPoint(Ask(request).multiply().point(), encoding);
}

std::string Operands::Power(const v1::Base& base, std::string_view k,
                            v1::Encoding encoding) {
  v1::Factor factor = client::MakeFactor(base, k);
  factor.mutable_base()->set_cache(v1::CACHE_POLICY_USE);
  auto request = client::MakeProductRequest(suite(), {factor});
  request.set_encoding(encoding);
  return Ask(request).product().value();
}

bool Operands::ListsTheIdentity() const {
  return IdentityPoint(vectors_, v1::GROUP_G1).size() == vectors_.g1.size();
}

std::vector<InvalidVector> Operands::BadPoints(v1::Group group) const {
  const bool g1 = group == v1::GROUP_G1;
  std::vector<InvalidVector> bad = vectors_.invalid;
  std::erase_if(bad, [&](const InvalidVector& vector) {
    const bool of_group = vectors_.g1 == vectors_.g2
                              ? vector.kind != "value"
                              : vector.kind == (g1 ? "g1" : "g2");
    return !of_group ||
           vector.bytes.size() != (g1 ? vectors_.g1 : vectors_.g2).size();
  });
  return bad;
}

v1::Point SumOf(const std::vector<v1::Point>& points,
                const std::vector<std::string>& scalars,
                const std::vector<bool>& include) {
  v1::Point point;
  point.set_encoding(points.at(0).encoding());
  v1::PointSum& sum = *point.mutable_sum();
  for (const v1::Point& p : points) sum.mutable_points()->append(p.encoded());
  if (!scalars.empty()) sum.set_scalars(absl::StrJoin(scalars, ""));
  for (size_t i = 0; i < include.size(); ++i) {
    if (i % 8 == 0) sum.mutable_include()->push_back('\0');
    if (include[i]) sum.mutable_include()->back() |= 1 << i % 8;
  }
  return point;
}

}  // namespace pairingd::test
