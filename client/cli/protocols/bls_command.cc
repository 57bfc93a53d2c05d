#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/protocols/bls_operands.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/protocols/files.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/text.h"
#include "client/errors.h"
#include "client/protocols/bls.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::Bls;
using protocols::BlsKind;
using protocols::BlsOptions;
using protocols::BlsScheme;
using protocols::Secret;
using Strings = std::vector<std::string>;

constexpr char kFooter[] = R"(Operands:
  FILE    a file, or - for standard input or output. None is ever replaced.
  POINT   what another command printed, bare hex, or a file that holds either

Schemes:
  pop     Ethereum's. The keys of an aggregate need proofs of possession.
  basic   drand's and Sui's. The messages of an aggregate must differ.
  aug     Chia's. Each signer's public key is signed with its message.

Example:
  pairingctl bls keygen --out secret.key > public.key
  pairingctl bls sign --secret_key secret.key --message hello > hello.sig
  pairingctl bls verify --public_key public.key --message hello --signature hello.sig

Exit status:
  0 success, 1 it does not verify, 2 bad input, 3 no answer from the server)";

// Under the scheme aug, a shared message is sent once for each key.
constexpr size_t kMaxCopiesMebibytes = 256;

// One member for each option, of the same name.
struct Arguments : BlsWords {
  std::optional<std::string> seed;
  std::optional<std::string> key_info;
  std::optional<std::string> key_info_hex;
  std::string out;
  bool proofs_checked = false;
  MessageOptions messages;
};

absl::Status CheckOne(std::string_view option, const Strings& words) {
  if (words.size() == 1) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("give one ", option));
}

// Under the scheme pop, several keys need a proof of possession each, because a
// signer could otherwise choose a key that cancels the others.
absl::Status CheckProofCount(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const BlsOptions options, ReadBlsOptions(arguments));
  const size_t keys = arguments.public_key.size();
  const size_t proofs = arguments.proof.size();
  if (options.scheme == BlsScheme::kPop && proofs == 0 && keys > 1 &&
      !arguments.proofs_checked) {
    return absl::InvalidArgumentError(
        "--proof: give one for each --public_key, or --proofs_checked if every "
        "key has passed verify_proof");
  }
  if (proofs != 0 && proofs != keys) {
    return absl::InvalidArgumentError(
        absl::StrCat("--proof: give one for each --public_key, not ", proofs,
                     " for ", keys));
  }
  return absl::OkStatus();
}

// Returns the first failure, which names its operand as OpenBlsPoints expects.
absl::Status VerifyProofs(const BlsPoints& points) {
  const auto& [bls, keys, signatures, proofs] = points;
  std::vector<Bls::Possession> claims;
  claims.reserve(proofs.size());
  for (size_t i = 0; i < proofs.size(); ++i) {
    claims.push_back({keys[i], proofs[i]});
  }
  const std::vector<absl::Status> verdicts = bls.PopVerifyEach(claims);
  for (size_t i = 0; i < verdicts.size(); ++i) {
    const std::string operand = client::ErrorField(verdicts[i]);
    if (operand == "public_key" || operand == "proof") {
      return protocols::Renamed(verdicts[i],
                                absl::StrCat(operand, "s[", i, "]"));
    }
    RETURN_IF_ERROR(verdicts[i]);
  }
  return absl::OkStatus();
}

// Each key signed the message at its index, or else all signed the only one.
absl::Status VerifySignature(const BlsPoints& points, const Strings& messages) {
  const auto& [bls, keys, signatures, proofs] = points;
  const std::string& signature = signatures.front();
  if (messages.size() > 1) {
    return bls.AggregateVerify(keys, messages, signature);
  }
  const std::string& message = messages.front();
  if (keys.size() == 1) return bls.Verify(keys.front(), message, signature);
  switch (bls.options().scheme) {
    case BlsScheme::kPop:
      return bls.FastAggregateVerify(keys, message, signature);
    case BlsScheme::kBasic:
      return absl::InvalidArgumentError(
          "--scheme: basic forbids a repeated message, so give a different one "
          "for each --public_key");
    case BlsScheme::kAug:
      if (keys.size() * message.size() > kMaxCopiesMebibytes << 20) {
        return absl::InvalidArgumentError(
            absl::StrCat("the message, once for each --public_key, is over ",
                         kMaxCopiesMebibytes, " MiB"));
      }
      return bls.AggregateVerify(keys, Strings(keys.size(), message),
                                 signature);
  }
}

// A bare "false" would say neither which operand failed, nor under what scheme.
absl::Status PrintVerdict(const absl::Status& verdict, Invocation& invocation) {
  RETURN_IF_ERROR(invocation.PrintVerdict(verdict));
  if (!verdict.ok()) invocation.Report(verdict);
  return absl::OkStatus();
}

// Bare hex where that is the standard's own form, and otherwise a record.
absl::Status PrintPoint(std::string_view name, BlsKind kind,
                        const absl::StatusOr<std::string>& point,
                        Invocation& invocation) {
  RETURN_IF_ERROR(point.status());
  const Secret text = invocation.suite() == protocols::kBls12Suite
                          ? protocols::ToHex(*point)
                          : FormatBlsRecord(kind, invocation.suite(), *point);
  return invocation.Print(name, text.view());
}

absl::StatusOr<std::string> ReadKeyInfo(const Arguments& arguments,
                                        const Invocation& invocation) {
  if (arguments.key_info_hex.has_value()) {
    if (arguments.key_info.has_value()) {
      return BadOperand("--key_info_hex", "cannot go with --key_info");
    }
    return ReadBytes("--key_info_hex", *arguments.key_info_hex,
                     HexKind::kMessage);
  }
  std::string text = arguments.key_info.value_or("");
  RETURN_IF_ERROR(CheckText("--key_info", text,
                            {"--key_info_hex", "--key_info_hex @FILE"},
                            invocation.literal()));
  return text;
}

absl::StatusOr<Secret> NewKey(const Arguments& arguments, const Bls& bls,
                              const Invocation& invocation) {
  if (!arguments.seed.has_value()) {
    if (!arguments.key_info && !arguments.key_info_hex) return bls.KeyGen();
    return absl::InvalidArgumentError("--key_info: needs a --seed");
  }
  ASSIGN_OR_RETURN(const std::string key_info,
                   ReadKeyInfo(arguments, invocation));
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile("--seed", *arguments.seed));
  ASSIGN_OR_RETURN(const Secret seed, operand.Hex());
  return bls.KeyGen(seed, key_info);
}

absl::Status KeyGen(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const BlsOptions options, ReadBlsOptions(arguments));
  ASSIGN_OR_RETURN(Output output,
                   Output::Create(arguments.out, Output::kSecret));
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  const Bls bls(suite, options);
  ASSIGN_OR_RETURN(const Secret key, NewKey(arguments, bls, invocation));
  ASSIGN_OR_RETURN(const std::string public_key, bls.SkToPk(key));
  std::optional<BlsOptions> unusual;
  if (bls.options() != Bls(suite).options()) unusual = bls.options();
  RETURN_IF_ERROR(output.CommitLine(
      FormatBlsRecord(BlsKind::kSecretKey, suite.name(), key.view(), unusual)
          .view()));
  if (arguments.out == "-") return absl::OkStatus();
  return PrintPoint("public_key", BlsKind::kPublicKey, public_key, invocation);
}

absl::Status PublicKey(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const BlsSigner signer,
                   OpenBlsSigner(arguments, invocation));
  return PrintPoint("public_key", BlsKind::kPublicKey,
                    signer.bls.SkToPk(signer.key), invocation);
}

absl::Status Sign(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const std::string message,
                   arguments.messages.ReadOne("sign", invocation));
  ASSIGN_OR_RETURN(const BlsSigner signer,
                   OpenBlsSigner(arguments, invocation));
  return PrintPoint("signature", BlsKind::kSignature,
                    signer.bls.Sign(signer.key, message), invocation);
}

absl::Status Verify(const Arguments& arguments, Invocation& invocation) {
  RETURN_IF_ERROR(CheckOne("--signature", arguments.signature));
  RETURN_IF_ERROR(CheckProofCount(arguments));
  ASSIGN_OR_RETURN(const Strings messages, arguments.messages.Read(invocation));
  invocation.Blame("messages", "the messages");
  for (size_t i = 0; i < messages.size(); ++i) {
    invocation.Blame(absl::StrCat("messages[", i, "]"),
                     Nth("message", i, messages.size()));
  }
  ASSIGN_OR_RETURN(const BlsPoints points,
                   OpenBlsPoints(arguments, invocation));
  absl::Status verdict = VerifyProofs(points);
  if (verdict.ok()) verdict = VerifySignature(points, messages);
  return PrintVerdict(verdict, invocation);
}

absl::Status Aggregate(const Arguments& arguments, Invocation& invocation) {
  if (arguments.signature.empty() == arguments.public_key.empty()) {
    return absl::InvalidArgumentError(
        "aggregate takes either --signature or --public_key");
  }
  RETURN_IF_ERROR(CheckProofCount(arguments));
  ASSIGN_OR_RETURN(const BlsPoints points,
                   OpenBlsPoints(arguments, invocation));
  if (arguments.public_key.empty()) {
    return PrintPoint("signature", BlsKind::kSignature,
                      points.bls.Aggregate(points.signatures), invocation);
  }
  RETURN_IF_ERROR(VerifyProofs(points));
  return PrintPoint("public_key", BlsKind::kPublicKey,
                    points.bls.AggregateKeys(points.public_keys), invocation);
}

absl::Status Prove(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const BlsSigner signer,
                   OpenBlsSigner(arguments, invocation));
  return PrintPoint("proof", BlsKind::kProof, signer.bls.PopProve(signer.key),
                    invocation);
}

absl::Status VerifyProof(const Arguments& arguments, Invocation& invocation) {
  RETURN_IF_ERROR(CheckOne("--public_key", arguments.public_key));
  RETURN_IF_ERROR(CheckOne("--proof", arguments.proof));
  ASSIGN_OR_RETURN(const BlsPoints points,
                   OpenBlsPoints(arguments, invocation));
  return PrintVerdict(VerifyProofs(points), invocation);
}

}  // namespace

Command BlsCommand() {
  const auto to = std::make_shared<Arguments>();
  const Option secret_key = {
      "--secret_key", &to->secret_key, "FILE",
      "From keygen, or a bare number: hex, dec:DIGITS or le:HEX", true};
  const auto [message, message_hex, message_file] = to->messages.Options();
  const Option proofs = {"--proof", &to->proof, "POINT",
                         "From prove. Several keys need one each, in order"};
  const Option proofs_checked = {
      "--proofs_checked", &to->proofs_checked, "",
      "In place of --proof: every key has passed verify_proof"};
  const Option point_encoding = {"--point_encoding", &to->point_encoding,
                                 "NAME",
                                 "Of bare points, if they are in arkworks's "
                                 "forms, or compressed on bn254"};
  Command bls = {
      .name = "bls",
      .help = "Make, verify and aggregate BLS signatures",
      .footer = kFooter,
      .subcommands = {
          {.name = "keygen",
           .help = "Make a secret key, and print its public key",
           .options = {{"--out", &to->out, "FILE",
                        "Where to write the key, with the mode 0600", true},
                       {"--seed", &to->seed, "FILE",
                        "Derive the key from 32 or more secret bytes, in hex"},
                       {"--key_info", &to->key_info, "TEXT",
                        "Tells apart several keys from one seed",
                        /*required=*/false, /*may_be_empty=*/true},
                       {"--key_info_hex", &to->key_info_hex, "HEX",
                        "In place of --key_info"}},
           .run = Runner(to, KeyGen)},
          {.name = "public_key",
           .help = "Print a secret key's public key",
           .options = {secret_key},
           .run = Runner(to, PublicKey)},
          {.name = "sign",
           .help = "Print a message's signature",
           .options = {secret_key, message, message_hex, message_file},
           .run = Runner(to, Sign)},
          {.name = "verify",
           .help = "Verify a signature, or an aggregate",
           .options = {{"--public_key", &to->public_key, "POINT",
                        "For an aggregate, repeat it, and give one message or "
                        "one for each",
                        true},
                       proofs,
                       proofs_checked,
                       message,
                       message_hex,
                       message_file,
                       {"--signature", &to->signature, "POINT",
                        "From sign or aggregate", true},
                       point_encoding},
           .run = Runner(to, Verify)},
          {.name = "aggregate",
           .help = "Add up signatures, or public keys",
           .options = {{"--signature", &to->signature, "POINT",
                        "Repeat it for each"},
                       {"--public_key", &to->public_key, "POINT",
                        "Repeat it for each"},
                       proofs,
                       proofs_checked,
                       point_encoding},
           .run = Runner(to, Aggregate)},
          {.name = "prove",
           .help = "Print the proof of possession of a secret key",
           .options = {secret_key},
           .run = Runner(to, Prove)},
          {.name = "verify_proof",
           .help = "Verify a proof of possession",
           .options = {{"--public_key", &to->public_key, "POINT",
                        "Whose proof it is", true},
                       {"--proof", &to->proof, "POINT", "From prove", true},
                       point_encoding},
           .run = Runner(to, VerifyProof)},
      }};
  for (Command& command : bls.subcommands) {
    command.options.push_back(
        {"--scheme", &to->scheme, "NAME",
         "pop, basic or aug. By default pop, or what keygen was given"});
    command.options.push_back(
        {"--signature_group", &to->signature_group, "NAME",
         "g1 or g2; keys are in the other. By default the operands tell, or "
         "else it is g2 on bls12-381 and g1 elsewhere"});
  }
  return bls;
}

}  // namespace pairingd::cli::schemes
