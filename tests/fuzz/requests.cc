#include "tests/fuzz/requests.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "client/requests.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

using client::EncodedPoint;
using client::Fixed;
using client::Generator;
using client::MakeFactor;
using client::MakeTerm;
using client::Pairing;
using google::protobuf::Message;

const google::protobuf::ServiceDescriptor& Service() {
  return *v1::PairRequest::descriptor()->file()->service(0);
}

std::string Input(std::string_view method, const Message& request) {
  return static_cast<char>(Service().FindMethodByName(method)->index()) +
         request.SerializeAsString();
}

}  // namespace

const google::protobuf::MethodDescriptor& MethodOf(char first) {
  return *Service().method(static_cast<uint8_t>(first) %
                           Service().method_count());
}

std::unique_ptr<Message> NewMessage(const google::protobuf::Descriptor& type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()
          ->GetPrototype(&type)
          ->New());
}

std::vector<std::string> RequestSeeds(const test::SuiteVectors& suite) {
  const std::string& name = suite.suite;
  const test::PairVector& known = suite.pair.at(1);
  // Its point of G1 is the identity.
  const test::BlindVector& trivial = suite.blind.back();
  const v1::Point p = EncodedPoint(known.g1);
  const v1::Point q = EncodedPoint(known.g2);
  const v1::Point bad = EncodedPoint(suite.invalid.at(2).bytes);
  const v1::Base value = client::EncodedValue(known.value.t2, v1::ENCODING_T2,
                                              v1::CACHE_POLICY_USE);

  auto pair = client::MakePairRequest(name, p, Fixed(q));
  pair.set_encoding(v1::ENCODING_FULL);
  pair.set_cache(v1::CACHE_POLICY_BYPASS);
  auto blind = client::MakeBlindRequest(name, Pairing(p, q),
                                        {trivial.exponent, suite.order});
  blind.set_encoding(v1::ENCODING_T2);
  blind.mutable_allow()->set_unreduced_scalars(true);
  auto product = client::MakeProductRequest(
      name, {client::Inverted(MakeFactor(value, "\2")),
             MakeFactor(Pairing(EncodedPoint(trivial.g1), Generator()))});
  product.set_encoding(v1::ENCODING_FULL);
  product.mutable_allow()->set_identity(true);
  auto check = client::MakeCheckRequest(
      name, {MakeFactor(Pairing(p, Fixed(q)))},
      {MakeFactor(client::EncodedValue(known.value.full))});
  check.mutable_allow()->set_identity(true);
  auto multiply = client::MakeMultiplyRequest(
      name, v1::GROUP_G1,
      {MakeTerm(Fixed(p), "\3"), client::Negated(MakeTerm(Generator())),
       MakeTerm(client::HashedPoint("message", "tag"))});
  multiply.set_encoding(v1::POINT_ENCODING_UNCOMPRESSED);
  const auto refused = client::MakePairRequest(name, Fixed(bad), Generator());
  // Only bn254 has this hash function.
  const auto keccak = client::MakePairRequest(
      name,
      Fixed(
          client::HashedPoint("message", "tag", v1::HASH_FUNCTION_KECCAK_256)),
      q);

  v1::BatchRequest batch;
  *batch.add_operations() = client::MakeOperation(refused);
  *batch.add_operations() = client::MakeOperation(blind);
  *batch.add_operations() = client::MakeOperation(multiply);
  batch.add_operations();
  v1::StreamRequest stream;
  *stream.add_operations() = client::MakeOperation(product);
  *stream.add_operations() = client::MakeOperation(check);

  const v1::Point sum = client::SumOfPoints(known.g1 + suite.g1);
  const v1::Point first = client::Including(sum, "\1");
  const v1::Point weighted = client::WithScalars(
      Fixed(sum), std::string(2 * suite.order.size(), '\1'));
  auto summed = client::Public(client::MakeMultiplyRequest(
      name, v1::GROUP_G1, {MakeTerm(first), MakeTerm(weighted)}));
  summed.mutable_allow()->set_unreduced_scalars(true);
  // Checks that share points. The first is true, and the others' errors cancel.
  const v1::Factor wrong = MakeFactor(Pairing(p, q));
  v1::BatchRequest together;
  for (const v1::CheckRequest& request :
       {client::MakeCheckRequest(name, {MakeFactor(Pairing(first, q))},
                                 {MakeFactor(value)}),
        client::MakeCheckRequest(name, {wrong}),
        client::MakeCheckRequest(name, {client::Inverted(wrong)})}) {
    *together.add_operations() = client::MakeOperation(client::Public(request));
  }

  const std::string whole = Input("Batch", batch);
  return {Input("ListSuites", v1::ListSuitesRequest()),
          Input("Pair", pair),
          Input("Pair", refused),
          Input("Pair", keccak),
          Input("Blind", blind),
          Input("Product", product),
          Input("Check", check),
          Input("Multiply", multiply),
          Input("Multiply", summed),
          Input("Batch", together),
          Input("Stream", stream),
          whole,
          whole.substr(0, whole.size() - 1)};
}

}  // namespace pairingd::fuzz
