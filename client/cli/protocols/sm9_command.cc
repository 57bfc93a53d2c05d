#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/protocols/files.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/sm9.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::FormatKey;
using protocols::Secret;
using protocols::Sm9;
using protocols::Sm9Layout;
using protocols::Sm9MasterKey;
using protocols::Sm9PrivateKey;
using protocols::Sm9PublicKey;
using protocols::Sm9Scheme;

constexpr char kFooter[] = R"(Operands:
  FILE   a file, or - for standard input or output. None is ever replaced.
  DER    its hex, or a file
  A key's file holds PEM, DER or the hex of DER, and a signature's DER or its hex.

Example:
  pairingctl sm9 setup --scheme sign --out master.key > master.pem
  pairingctl sm9 extract --master_key master.key --identity alice --out alice.pem
  pairingctl sm9 sign --private_key alice.pem --message hello > hello.sig
  pairingctl sm9 verify --public_key master.pem --identity alice --message hello --signature hello.sig

Exit status:
  0 success, 1 it does not verify, 2 bad input, 3 no answer from the server)";

constexpr size_t kMaxMebibytes = protocols::kMaxSm9Bytes >> 20;

// One member for each option, of the same name.
struct Arguments {
  Sm9Layout layout() const { return raw ? Sm9Layout::kRaw : Sm9Layout::kDer; }

  std::string scheme;
  std::string master_key;
  std::string public_key;
  std::string private_key;
  std::optional<std::string> identity;
  std::optional<std::string> identity_hex;
  std::optional<std::string> hid;
  MessageOptions messages;
  std::string signature;
  bool raw = false;
  std::string in = "-";
  std::optional<std::string> out;
};

struct User {
  Sm9::Identity identity() const { return {name, hid}; }

  std::string name;
  std::optional<uint8_t> hid;
};

absl::StatusOr<User> ReadUser(const Arguments& arguments,
                              Invocation& invocation) {
  if (arguments.identity.has_value() == arguments.identity_hex.has_value()) {
    return absl::InvalidArgumentError(
        "give one of --identity and --identity_hex");
  }
  User user;
  ASSIGN_OR_RETURN(user.name, ReadIdentity(arguments.identity,
                                           arguments.identity_hex, invocation));
  if (!arguments.hid.has_value()) return user;
  uint32_t hid = 0;
  if (!absl::SimpleAtoi(*arguments.hid, &hid) || hid > UINT8_MAX) {
    return BadOperand("--hid", "give a decimal number from 0 to 255");
  }
  user.hid = hid;
  return user;
}

absl::StatusOr<Secret> ReadPublic(std::string_view option,
                                  std::string_view word) {
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFileOrText(option, word, Operand::kTextOrDer));
  return operand.PemOrDer();
}

absl::StatusOr<Sm9PublicKey> ReadPublicKey(const Arguments& arguments) {
  constexpr char kOption[] = "--public_key";
  ASSIGN_OR_RETURN(const Secret bytes,
                   ReadPublic(kOption, arguments.public_key));
  absl::StatusOr<Sm9PublicKey> key = protocols::ParseSm9PublicKey(bytes.view());
  return key.ok() ? key : BadOperand(kOption, key.status().message());
}

template <typename Key>
absl::StatusOr<Key> ReadSecretKey(
    const Arguments& arguments, std::string_view option, std::string_view path,
    absl::StatusOr<Key> (*parse)(std::string_view,
                                 const std::optional<Sm9PublicKey>&)) {
  std::optional<Sm9PublicKey> public_key;
  if (!arguments.public_key.empty()) {
    ASSIGN_OR_RETURN(public_key, ReadPublicKey(arguments));
  }
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile(option, path, Operand::kTextOrDer));
  ASSIGN_OR_RETURN(const Secret bytes, operand.PemOrDer());
  absl::StatusOr<Key> key = parse(bytes.view(), public_key);
  return key.ok() ? key : operand.Refusal(key.status().message());
}

absl::StatusOr<Sm9MasterKey> ReadMasterKey(const Arguments& arguments) {
  return ReadSecretKey(arguments, "--master_key", arguments.master_key,
                       protocols::ParseSm9MasterKey);
}

absl::StatusOr<Sm9PrivateKey> ReadPrivateKey(const Arguments& arguments) {
  return ReadSecretKey(arguments, "--private_key", arguments.private_key,
                       protocols::ParseSm9PrivateKey);
}

absl::StatusOr<Sm9> OpenSm9(Invocation& invocation) {
  RETURN_IF_ERROR(invocation.UseSuite("this command", protocols::kSm9Suite));
  ASSIGN_OR_RETURN(protocols::RemoteSuite suite, invocation.OpenSuite());
  return Sm9(std::move(suite));
}

absl::Status WriteOut(const Arguments& arguments, Output::Secrecy secrecy,
                      std::string_view bytes) {
  ASSIGN_OR_RETURN(Output output,
                   Output::Create(arguments.out.value_or("-"), secrecy));
  RETURN_IF_ERROR(output.Write(bytes));
  return output.Commit();
}

absl::Status PrintKey(const Sm9PublicKey& key, Invocation& invocation) {
  return invocation.Print("public_key",
                          absl::StripTrailingAsciiWhitespace(FormatKey(key)));
}

absl::Status SetUp(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const int scheme,
                   Choose("--scheme", arguments.scheme, {"sign", "encrypt"}));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  ASSIGN_OR_RETURN(
      const Sm9MasterKey key,
      sm9.SetUp(scheme == 0 ? Sm9Scheme::kSign : Sm9Scheme::kEncrypt));
  RETURN_IF_ERROR(WriteOut(arguments, Output::kSecret, FormatKey(key).view()));
  if (arguments.out == "-") return absl::OkStatus();
  return PrintKey(key.public_key, invocation);
}

absl::Status PublicKey(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9MasterKey key, ReadMasterKey(arguments));
  return PrintKey(key.public_key, invocation);
}

absl::Status Extract(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9MasterKey master_key, ReadMasterKey(arguments));
  ASSIGN_OR_RETURN(const User user, ReadUser(arguments, invocation));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  ASSIGN_OR_RETURN(const Sm9PrivateKey key,
                   sm9.Extract(master_key, user.identity()));
  return WriteOut(arguments, Output::kSecret, FormatKey(key).view());
}

absl::Status Sign(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9PrivateKey key, ReadPrivateKey(arguments));
  ASSIGN_OR_RETURN(const std::string message,
                   arguments.messages.ReadOne("sign", invocation));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  ASSIGN_OR_RETURN(const std::string signature, sm9.Sign(key, message));
  return invocation.Print("signature", protocols::ToHex(signature).view());
}

absl::Status Verify(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9PublicKey key, ReadPublicKey(arguments));
  ASSIGN_OR_RETURN(const User user, ReadUser(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string message,
                   arguments.messages.ReadOne("verify", invocation));
  ASSIGN_OR_RETURN(const Secret signature,
                   ReadPublic("--signature", arguments.signature));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  return invocation.PrintVerdict(
      sm9.Verify(key, user.identity(), message, signature.view()));
}

absl::Status Encrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9PublicKey key, ReadPublicKey(arguments));
  ASSIGN_OR_RETURN(const User user, ReadUser(arguments, invocation));
  RETURN_IF_ERROR(CheckCiphertextOut(arguments.out));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  ASSIGN_OR_RETURN(const std::string message,
                   ReadFile("--in", arguments.in, kMaxMebibytes));
  invocation.Blame("message", "--in");
  ASSIGN_OR_RETURN(
      const std::string ciphertext,
      sm9.Encrypt(key, user.identity(), message, arguments.layout()));
  return WriteOut(arguments, Output::kPublic, ciphertext);
}

absl::Status Decrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Sm9PrivateKey key, ReadPrivateKey(arguments));
  ASSIGN_OR_RETURN(const User user, ReadUser(arguments, invocation));
  ASSIGN_OR_RETURN(const Sm9 sm9, OpenSm9(invocation));
  ASSIGN_OR_RETURN(const std::string ciphertext,
                   ReadFile("--in", arguments.in, kMaxMebibytes + 1));
  invocation.Blame("ciphertext", "--in");
  ASSIGN_OR_RETURN(const std::string message,
                   sm9.Decrypt(key, user.name, ciphertext, arguments.layout()));
  return WriteOut(arguments, Output::kSecret, message);
}

}  // namespace

Command Sm9Command() {
  const auto to = std::make_shared<Arguments>();
  const Option master_key = {"--master_key", &to->master_key, "FILE",
                             "From setup", true};
  const Option public_key = {"--public_key", &to->public_key, "DER",
                             "What setup printed", true};
  const Option private_key = {"--private_key", &to->private_key, "FILE",
                              "From extract", true};
  const Option of_bare_key = {"--public_key", &to->public_key, "DER",
                              "The master's, for a key whose file lacks it"};
  const Option identity = {"--identity", &to->identity, "TEXT",
                           "The user, byte for byte"};
  const Option identity_hex = {"--identity_hex", &to->identity_hex, "HEX",
                               "The user, in place of --identity"};
  const Option hid = {"--hid", &to->hid, "DECIMAL",
                      "The byte that is hashed with the identity, if not 1 "
                      "for signing and 3 for encryption"};
  const auto [message, message_hex, message_file] = to->messages.Options();
  const Option raw = {"--raw", &to->raw, "",
                      "The ciphertext is C1, C3 and C2 end to end, not DER"};
  const Option in = {"--in", &to->in, "FILE", "What to read"};
  const Option out = {"--out", &to->out, "FILE",
                      "Where to write, in place of standard output"};
  const Option key_out = {"--out", &to->out, "FILE",
                          "Where to write the key, with the mode 0600", true};
  return {
      .name = "sm9",
      .help = "Sign and encrypt by the identity-based standard SM9",
      .footer = kFooter,
      .subcommands = {
          {.name = "setup",
           .help = "Make a master key, and print its public key",
           .options = {{"--scheme", &to->scheme, "NAME",
                        "What its keys are for: sign or encrypt", true},
                       key_out},
           .run = Runner(to, SetUp)},
          {.name = "public_key",
           .help = "Print a master key's public key",
           .options = {master_key},
           .run = Runner(to, PublicKey)},
          {.name = "extract",
           .help = "Make an identity's private key",
           .options = {master_key, of_bare_key, identity, identity_hex, hid,
                       key_out},
           .run = Runner(to, Extract)},
          {.name = "sign",
           .help = "Print a message's signature",
           .options = {private_key, of_bare_key, message, message_hex,
                       message_file},
           .run = Runner(to, Sign)},
          {.name = "verify",
           .help = "Verify an identity's signature",
           .options = {public_key,
                       identity,
                       identity_hex,
                       hid,
                       message,
                       message_hex,
                       message_file,
                       {"--signature", &to->signature, "DER", "From sign",
                        true}},
           .run = Runner(to, Verify)},
          {.name = "encrypt",
           .help = "Encrypt a message of up to 256 MiB",
           .options = {public_key, identity, identity_hex, hid, raw, in, out},
           .run = Runner(to, Encrypt)},
          {.name = "decrypt",
           .help = "Write the whole message, or nothing",
           .options = {private_key, of_bare_key, identity, identity_hex, raw,
                       in, out},
           .run = Runner(to, Decrypt)},
      }};
}

}  // namespace pairingd::cli::schemes
