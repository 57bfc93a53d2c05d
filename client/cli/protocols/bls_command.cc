#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/protocols/files.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/errors.h"
#include "client/protocols/bls.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::Bls;
using protocols::BlsKind;
using protocols::Secret;
using Strings = std::vector<std::string>;

constexpr char kFooter[] = R"(Operands:
  FILE    a file, or - for standard input or output. None is ever replaced.
  POINT   what another command printed, bare hex, or a file that holds either

Example:
  pairingctl bls keygen --out secret.key > public.key
  pairingctl bls sign --secret_key secret.key --message hello > hello.sig
  pairingctl bls verify --public_key public.key --message hello --signature hello.sig

Exit status:
  0 success, 1 it does not verify, 2 bad input, 3 no answer from the server)";

// One member for each option, of the same name.
struct Arguments {
  std::optional<std::string> seed;
  std::optional<std::string> key_info;
  std::string out;
  std::string secret_key;
  Strings public_key;
  Strings signature;
  Strings proof;
  bool proofs_checked = false;
  MessageOptions messages;
};

// Reads a record, which names its suite, or bare hex, which is taken to be for
// the suite that the other operands name.
absl::StatusOr<Secret> Decode(const absl::StatusOr<Operand>& operand,
                              std::string_view option, BlsKind kind,
                              Invocation& invocation) {
  RETURN_IF_ERROR(operand.status());
  if (!operand->is_record()) return operand->Hex();
  ASSIGN_OR_RETURN(protocols::BlsRecord record,
                   operand->Parse([&](std::string_view text) {
                     return ParseBlsRecord(kind, text);
                   }));
  RETURN_IF_ERROR(invocation.UseSuite(option, record.suite));
  return std::move(record.bytes);
}

absl::StatusOr<Secret> ReadSecretKey(const Arguments& arguments,
                                     Invocation& invocation) {
  constexpr char kOption[] = "--secret_key";
  return Decode(Operand::FromFile(kOption, arguments.secret_key), kOption,
                BlsKind::kSecretKey, invocation);
}

// The operands of the option --`name`, which the library calls `name`s.
absl::StatusOr<Strings> ReadPoints(const std::string& name,
                                   const Strings& words, BlsKind kind,
                                   Invocation& invocation) {
  Strings points;
  invocation.Blame(name + "s", "--" + name);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string option = Nth("--" + name, i, words.size());
    invocation.Blame(absl::StrCat(name, "s[", i, "]"), option);
    ASSIGN_OR_RETURN(const Secret point,
                     Decode(Operand::FromFileOrText(option, words[i]), option,
                            kind, invocation));
    points.emplace_back(point.view());
  }
  return points;
}

absl::StatusOr<std::string> ReadPoint(const std::string& name,
                                      const Strings& words, BlsKind kind,
                                      Invocation& invocation) {
  if (words.size() != 1) {
    return absl::InvalidArgumentError(absl::StrCat("give one --", name));
  }
  ASSIGN_OR_RETURN(const Strings points,
                   ReadPoints(name, words, kind, invocation));
  return points[0];
}

// Reads a proof of possession for each key, unless none is needed. Several keys
// need them, because a signer could otherwise choose a key that cancels the
// others.
absl::StatusOr<Strings> ReadProofs(const Arguments& arguments,
                                   Invocation& invocation) {
  const size_t keys = arguments.public_key.size();
  const size_t proofs = arguments.proof.size();
  if (proofs == 0 && keys > 1 && !arguments.proofs_checked) {
    return absl::InvalidArgumentError(
        "--proof: give one for each --public_key, or --proofs_checked if every "
        "key has passed verify_proof");
  }
  if (proofs != 0 && proofs != keys) {
    return absl::InvalidArgumentError(
        absl::StrCat("--proof: give one for each --public_key, not ", proofs,
                     " for ", keys));
  }
  return ReadPoints("proof", arguments.proof, BlsKind::kProof, invocation);
}

// Returns the first failure, which names its operand as ReadPoints expects.
absl::Status VerifyProofs(const Bls& bls, const Strings& keys,
                          const Strings& proofs) {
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

absl::StatusOr<Bls> OpenBls(Invocation& invocation) {
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  return Bls(suite);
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

absl::StatusOr<Secret> NewKey(const Arguments& arguments, const Bls& bls) {
  if (!arguments.seed.has_value()) {
    if (!arguments.key_info.has_value()) return bls.KeyGen();
    return absl::InvalidArgumentError("--key_info: needs a --seed");
  }
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile("--seed", *arguments.seed));
  ASSIGN_OR_RETURN(const Secret seed, operand.Hex());
  return bls.KeyGen(seed, arguments.key_info.value_or(""));
}

absl::Status KeyGen(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(Output output,
                   Output::Create(arguments.out, Output::kSecret));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  ASSIGN_OR_RETURN(const Secret key, NewKey(arguments, bls));
  ASSIGN_OR_RETURN(const std::string public_key, bls.SkToPk(key));
  RETURN_IF_ERROR(output.CommitLine(
      FormatBlsRecord(BlsKind::kSecretKey, invocation.suite(), key.view())
          .view()));
  if (arguments.out == "-") return absl::OkStatus();
  return PrintPoint("public_key", BlsKind::kPublicKey, public_key, invocation);
}

absl::Status PublicKey(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Secret key, ReadSecretKey(arguments, invocation));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  return PrintPoint("public_key", BlsKind::kPublicKey, bls.SkToPk(key),
                    invocation);
}

absl::Status Sign(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Secret key, ReadSecretKey(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string message,
                   arguments.messages.ReadOne("sign"));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  return PrintPoint("signature", BlsKind::kSignature, bls.Sign(key, message),
                    invocation);
}

absl::Status Verify(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Strings keys,
                   ReadPoints("public_key", arguments.public_key,
                              BlsKind::kPublicKey, invocation));
  ASSIGN_OR_RETURN(const Strings messages, arguments.messages.Read());
  ASSIGN_OR_RETURN(const std::string signature,
                   ReadPoint("signature", arguments.signature,
                             BlsKind::kSignature, invocation));
  ASSIGN_OR_RETURN(const Strings proofs, ReadProofs(arguments, invocation));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  if (const absl::Status proven = VerifyProofs(bls, keys, proofs);
      !proven.ok()) {
    RETURN_IF_ERROR(invocation.PrintVerdict(proven));
    // A bare "false" would not say whose key is at fault.
    invocation.Report(proven);
    return absl::OkStatus();
  }
  invocation.Blame("messages", "the messages");
  if (messages.size() > 1) {
    return invocation.PrintVerdict(
        bls.AggregateVerify(keys, messages, signature));
  }
  return invocation.PrintVerdict(
      keys.size() == 1 ? bls.Verify(keys[0], messages[0], signature)
                       : bls.FastAggregateVerify(keys, messages[0], signature));
}

absl::Status Aggregate(const Arguments& arguments, Invocation& invocation) {
  if (arguments.signature.empty() == arguments.public_key.empty()) {
    return absl::InvalidArgumentError(
        "aggregate takes either --signature or --public_key");
  }
  const bool keys = arguments.signature.empty();
  const std::string name = keys ? "public_key" : "signature";
  const BlsKind kind = keys ? BlsKind::kPublicKey : BlsKind::kSignature;
  ASSIGN_OR_RETURN(
      const Strings points,
      ReadPoints(name, keys ? arguments.public_key : arguments.signature, kind,
                 invocation));
  ASSIGN_OR_RETURN(const Strings proofs, ReadProofs(arguments, invocation));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  RETURN_IF_ERROR(VerifyProofs(bls, points, proofs));
  return PrintPoint(name, kind,
                    keys ? bls.AggregateKeys(points) : bls.Aggregate(points),
                    invocation);
}

absl::Status Prove(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const Secret key, ReadSecretKey(arguments, invocation));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  return PrintPoint("proof", BlsKind::kProof, bls.PopProve(key), invocation);
}

absl::Status VerifyProof(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const std::string key,
                   ReadPoint("public_key", arguments.public_key,
                             BlsKind::kPublicKey, invocation));
  ASSIGN_OR_RETURN(
      const std::string proof,
      ReadPoint("proof", arguments.proof, BlsKind::kProof, invocation));
  ASSIGN_OR_RETURN(const Bls bls, OpenBls(invocation));
  return invocation.PrintVerdict(bls.PopVerify(key, proof));
}

}  // namespace

Command BlsCommand() {
  const auto to = std::make_shared<Arguments>();
  const Option secret_key = {"--secret_key", &to->secret_key, "FILE",
                             "From keygen, or bare hex", true};
  const auto [message, message_hex, message_file] = to->messages.Options();
  const Option proofs = {"--proof", &to->proof, "POINT",
                         "From prove. Several keys need one each, in order"};
  const Option proofs_checked = {
      "--proofs_checked", &to->proofs_checked, "",
      "In place of --proof: every key has passed verify_proof"};
  return {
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
                        /*required=*/false, /*may_be_empty=*/true}},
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
                        "From sign or aggregate", true}},
           .run = Runner(to, Verify)},
          {.name = "aggregate",
           .help = "Add up signatures, or public keys",
           .options = {{"--signature", &to->signature, "POINT",
                        "Repeat it for each"},
                       {"--public_key", &to->public_key, "POINT",
                        "Repeat it for each"},
                       proofs,
                       proofs_checked},
           .run = Runner(to, Aggregate)},
          {.name = "prove",
           .help = "Print the proof of possession of a secret key",
           .options = {secret_key},
           .run = Runner(to, Prove)},
          {.name = "verify_proof",
           .help = "Verify a proof of possession",
           .options = {{"--public_key", &to->public_key, "POINT",
                        "Whose proof it is", true},
                       {"--proof", &to->proof, "POINT", "From prove", true}},
           .run = Runner(to, VerifyProof)},
      }};
}

}  // namespace pairingd::cli::schemes
