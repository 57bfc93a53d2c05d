// The snippets of docs/client.md, as a program that a test runs:
//
//   example [ADDRESS [CA_FILE CERT_FILE KEY_FILE]]

#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/notification.h"
#include "absl/time/time.h"
#include "client/client.h"

namespace {

namespace pc = pairingd::client;
namespace v1 = pairingd::v1;

constexpr char kSuite[] = "bls12-381";
constexpr char kDst[] = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

// A BLS signature is valid if e(key, H(message)) = e(generator, signature).
absl::StatusOr<bool> Verify(const pc::Client& client, std::string_view key,
                            std::string_view message,
                            std::string_view signature) {
  const v1::Base left = pc::Pairing(pc::Fixed(pc::EncodedPoint(key)),
                                    pc::HashedPoint(message, kDst));
  const v1::Base right =
      pc::Pairing(pc::Generator(), pc::EncodedPoint(signature));
  const auto response = client.Check(pc::Public(pc::MakeCheckRequest(
      kSuite, {pc::MakeFactor(left)}, {pc::MakeFactor(right)})));
  if (!response.ok()) return response.status();
  return response->equal();
}

// `keys` are end to end, and `signers` has a bit for each.
v1::Operation CommitteeCheck(std::string_view keys, std::string_view signers,
                             std::string_view message,
                             std::string_view signature) {
  const v1::Point key =
      pc::Including(pc::Fixed(pc::SumOfPoints(keys)), signers);
  const v1::Base left = pc::Pairing(key, pc::HashedPoint(message, kDst));
  const v1::Base right =
      pc::Pairing(pc::Generator(), pc::EncodedPoint(signature));
  return pc::MakeOperation(pc::Public(pc::MakeCheckRequest(
      kSuite, {pc::MakeFactor(left)}, {pc::MakeFactor(right)})));
}

absl::Status SignAndVerify(const pc::Client& client) {
  const std::string secret = "not a secret, only an example";
  auto key = client.Async(pc::MakeMultiplyRequest(
      kSuite, v1::GROUP_G1, {pc::MakeTerm(pc::Generator(), secret)}));
  auto signature = client.Async(pc::MakeMultiplyRequest(
      kSuite, v1::GROUP_G2,
      {pc::MakeTerm(pc::HashedPoint("hello", kDst), secret)}));
  const absl::StatusOr<v1::MultiplyResponse> g1 = key.get();
  const absl::StatusOr<v1::MultiplyResponse> g2 = signature.get();
  if (!g1.ok()) return g1.status();
  if (!g2.ok()) return g2.status();

  for (const std::string_view message : {"hello", "goodbye"}) {
    const auto valid = Verify(client, g1->point(), message, g2->point());
    if (!valid.ok()) return valid.status();
    std::cout << message << (*valid ? ": valid\n" : ": forged\n");
  }

  // A committee has this key twice, and the signature is of one member.
  v1::BatchRequest batch;
  for (const std::string_view signers : {"\2", "\3"}) {
    *batch.add_operations() = CommitteeCheck(g1->point() + g1->point(), signers,
                                             "hello", g2->point());
  }
  const absl::StatusOr<v1::BatchResponse> response = client.Batch(batch);
  if (!response.ok()) return response.status();
  for (const v1::Result& result : response->results()) {
    if (result.has_error()) return pc::ResultStatus(result);
    std::cout << "committee: "
              << (result.check().equal() ? "valid\n" : "forged\n");
  }
  return absl::OkStatus();
}

void ShowAnError(const pc::Client& client) {
  absl::Notification done;
  client.Start(
      pc::MakePairRequest(kSuite, pc::Generator(), pc::EncodedPoint("?")),
      [&done](const absl::StatusOr<v1::PairResponse>& response) {
        // Prints "g2: WRONG_LENGTH".
        std::cout << pc::ErrorField(response.status()) << ": "
                  << pc::ErrorReason(response.status()) << '\n';
        done.Notify();
      });
  done.WaitForNotification();
}

absl::Status PairOverAStream(const pc::Client& client) {
  const std::vector<std::string> names = {"alice", "bob"};
  const std::unique_ptr<pc::Stream> stream = client.OpenStream();
  for (const std::string& name : names) {
    v1::StreamRequest request;
    *request.add_operations() = pc::MakeOperation(pc::MakePairRequest(
        kSuite, pc::Generator(), pc::HashedPoint(name, kDst)));
    if (absl::Status sent = stream->Send(request); !sent.ok()) return sent;
  }
  for (const std::string& name : names) {
    const absl::StatusOr<v1::StreamResponse> response = stream->Receive();
    if (!response.ok()) return response.status();
    const v1::Result& result = response->results(0);
    if (result.has_error()) return pc::ResultStatus(result);
    std::cout << name << ": " << result.pair().value().size() << " bytes\n";
  }
  return absl::OkStatus();
}

absl::StatusOr<pc::Client> ConnectInProduction(std::string_view replicas,
                                               const char* ca, const char* cert,
                                               const char* key) {
  pc::ClientOptions options;
  options.timeout = absl::Seconds(10);
  options.tls = {.ca_file = ca, .cert_file = cert, .key_file = key};
  options.gather = pc::GatherOptions();
  return pc::Client::Create(replicas, options);
}

absl::Status Run(const std::vector<const char*>& arguments) {
  if (arguments.size() > 1 && arguments.size() != 4) {
    return absl::InvalidArgumentError(
        "usage: example ADDRESS [CA_FILE CERT_FILE KEY_FILE]");
  }
  const absl::StatusOr<pc::Client> client =
      arguments.empty()       ? pc::Client::Create()
      : arguments.size() == 1 ? pc::Client::Create(arguments[0])
                              : ConnectInProduction(arguments[0], arguments[1],
                                                    arguments[2], arguments[3]);
  if (!client.ok()) return client.status();
  if (absl::Status status = SignAndVerify(*client); !status.ok()) return status;
  ShowAnError(*client);
  return PairOverAStream(*client);
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status = Run({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status << '\n';
  return status.ok() ? 0 : 1;
}
