// The example runs, and the manual's snippets are its own lines.

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "gtest/gtest.h"
#include "tests/support/certificates.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {
namespace {

void ExpectToRun(const std::vector<std::string>& argv) {
  const auto example = Subprocess::Start(argv).value();
  EXPECT_EQ(example->Wait(absl::Minutes(1)), 0) << example->Stderr();
  EXPECT_EQ(example->Stdout(),
            "hello: valid\ngoodbye: forged\ncommittee: valid\ncommittee: "
            "forged\ng2: WRONG_LENGTH\nalice: 192 bytes\nbob: 192 bytes\n");
}

// With its white space left out.
std::string Squeezed(const std::string& path) {
  std::ifstream file(path);
  return {std::istream_iterator<char>(file), {}};
}

TEST(ExampleTest, RunsInPlaintext) {
  const auto server = ServerProcess::Start(kServerBinary).value();
  ExpectToRun({"client/example", server.address()});
  ExpectToRun({"/usr/bin/env", "PAIRINGD_SERVER=" + server.address(),
               "client/example"});
}

TEST(ExampleTest, RunsOverMutualTlsWithReplicas) {
  const CertificateAuthority ca;
  const Identity server = ca.IssueServer(), alice = ca.IssueClient("alice");
  const std::vector<std::string> flags = {"--tls_cert=" + server.cert_path,
                                          "--tls_key=" + server.key_path,
                                          "--tls_client_ca=" + ca.path()};
  const auto a = ServerProcess::Start(kServerBinary, flags).value();
  const auto b = ServerProcess::Start(kServerBinary, flags).value();
  ExpectToRun({"client/example", a.address() + "," + b.address(), ca.path(),
               alice.cert_path, alice.key_path});
}

TEST(ExampleTest, HoldsEverySnippetOfTheManual) {
  const std::string source = Squeezed("client/example.cc");
  const std::vector<std::string> pieces =
      absl::StrSplit(Squeezed("docs/client.md"), "```cpp");
  ASSERT_GT(pieces.size(), 1);
  for (auto piece = pieces.begin() + 1; piece != pieces.end(); ++piece) {
    const std::string snippet = piece->substr(0, piece->find("```"));
    EXPECT_NE(source.find(snippet), source.npos) << snippet;
  }
}

}  // namespace
}  // namespace pairingd::test
