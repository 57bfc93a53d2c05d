#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/calls/encodings.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/protocols/files.h"
#include "client/cli/protocols/ibe_operands.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/coordinates.h"
#include "client/cli/toolkit/input.h"
#include "client/errors.h"
#include "client/protocols/hybrid.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock_chain.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::FormatKey;
using protocols::Ibe;
using protocols::IbeMasterKey;
using protocols::IbePrivateKey;
using protocols::IbePublicKey;
using protocols::IbeScheme;
using protocols::Secret;

constexpr char kFooter[] = R"(Operands:
  FILE   a file, or - for standard input or output. None is ever replaced.
  TEXT   as it is typed; for --public_key and hex, a file that holds it will do

Example:
  pairingctl ibe setup --out master.key > public.key
  pairingctl ibe encrypt --public_key public.key --identity bob --in a --out a.ibe
  pairingctl ibe extract --master_key master.key --identity bob --out bob.key
  pairingctl ibe decrypt --private_key bob.key --in a.ibe

Exit status:
  0 success, 2 bad input, 3 no answer from the server)";

// One member for each option, of the same name.
struct Arguments {
  std::string scheme = "bf";
  std::string group = "g1";
  std::string standard;
  std::string master_key;
  std::string public_key;
  std::string private_key;
  std::optional<std::string> identity;
  std::optional<std::string> identity_hex;
  std::optional<std::string> round;
  std::string cache = "default";
  std::string scalar;
  std::string point;
  std::optional<std::string> point_encoding;
  std::string key;
  std::string wrapped;
  std::string in = "-";
  std::optional<std::string> out;
};

absl::StatusOr<std::string> ReadIdentity(const Arguments& arguments,
                                         Invocation& invocation) {
  if (arguments.identity.has_value() + arguments.identity_hex.has_value() +
          arguments.round.has_value() !=
      1) {
    return absl::InvalidArgumentError(
        "give one of --identity, --identity_hex and --round");
  }
  if (!arguments.round.has_value()) {
    return schemes::ReadIdentity(arguments.identity, arguments.identity_hex,
                                 invocation);
  }
  ASSIGN_OR_RETURN(const uint64_t round,
                   ReadRound("--round", arguments.round.value_or("")));
  return protocols::RoundIdentity(round);
}

template <typename Key>
absl::StatusOr<Key> ParseKey(const Operand& operand,
                             absl::StatusOr<Key> (*parse)(std::string_view)) {
  return operand.Parse([&](std::string_view text) -> absl::StatusOr<Key> {
    RETURN_IF_ERROR(RefuseJson(text));
    return parse(text);
  });
}

absl::StatusOr<IbePublicKey> ReadPublicKey(const Arguments& arguments,
                                           Invocation& invocation) {
  constexpr char kOption[] = "--public_key";
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFileOrText(kOption, arguments.public_key));
  if (operand.Hex().ok()) {
    return operand.Refusal(
        "bare hex names no scheme; see `pairingctl ibe import_public_key`");
  }
  ASSIGN_OR_RETURN(IbePublicKey key,
                   ParseKey(operand, protocols::ParseIbePublicKey));
  RETURN_IF_ERROR(invocation.UseSuite(kOption, key.suite));
  return key;
}

// The subcommand `importer` takes a bare key of this kind.
template <typename Key>
absl::StatusOr<Key> ReadSecretKey(
    std::string_view option, std::string_view path, std::string_view importer,
    absl::StatusOr<Key> (*parse)(std::string_view), Invocation& invocation) {
  ASSIGN_OR_RETURN(const Operand operand, Operand::FromFile(option, path));
  if (operand.Hex().ok()) {
    return operand.Refusal(absl::StrCat(
        "bare hex names no scheme; see `pairingctl ibe ", importer, "`"));
  }
  ASSIGN_OR_RETURN(Key key, ParseKey(operand, parse));
  RETURN_IF_ERROR(invocation.UseSuite(option, key.public_key.suite));
  return key;
}

absl::StatusOr<IbeMasterKey> ReadMasterKey(const Arguments& arguments,
                                           Invocation& invocation) {
  return ReadSecretKey("--master_key", arguments.master_key,
                       "import_master_key", protocols::ParseIbeMasterKey,
                       invocation);
}

absl::StatusOr<IbePrivateKey> ReadPrivateKey(const Arguments& arguments,
                                             Invocation& invocation) {
  return ReadSecretKey("--private_key", arguments.private_key,
                       "import_private_key", protocols::ParseIbePrivateKey,
                       invocation);
}

// Validates --point, and returns it in the encoding that a key's record has.
absl::StatusOr<Secret> ReadPoint(const Operand& operand, IbeScheme scheme,
                                 v1::Group group, const Arguments& arguments,
                                 Invocation& invocation) {
  // Some SAKKE key servers give x and y without the byte that goes before them.
  constexpr size_t kSakkeCoordinatesBytes = 2 * 128;
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  const bool is_sakke = scheme == IbeScheme::kSakaiKasahara &&
                        suite.name() == protocols::kSakkeSuite;
  Secret bytes;
  PointForm form = {.encoding = v1::POINT_ENCODING_UNCOMPRESSED};
  if (operand.is_list()) {
    ASSIGN_OR_RETURN(bytes, operand.Parse([&](std::string_view text) {
      return ParseCoordinates(text, suite.listing(), group);
    }));
  } else {
    ASSIGN_OR_RETURN(bytes, operand.Hex());
    if (is_sakke && bytes.size() == kSakkeCoordinatesBytes) {
      bytes = Secret::Join({"\x04", bytes.view()});
    }
    ASSIGN_OR_RETURN(form, FormOfPoint("--point", suite.listing(), group,
                                       bytes.size(), arguments.point_encoding));
  }
  absl::StatusOr<Secret> point =
      suite.Multiply({.group = group,
                      .terms = {{{protocols::Point::Kind::kSecret, "point",
                                  bytes.view(), form.encoding}}},
                      .encoding = is_sakke ? v1::POINT_ENCODING_UNCOMPRESSED
                                           : v1::POINT_ENCODING_UNSPECIFIED});
  if (client::ErrorField(point.status()) != "point") return point;
  return absl::InvalidArgumentError(absl::StrCat(
      protocols::Renamed(point.status(), "--point").message(), form.hint));
}

absl::StatusOr<Secret> HexOf(const absl::StatusOr<Operand>& operand) {
  return operand.ok() ? operand->Hex() : operand.status();
}

absl::StatusOr<Ibe> OpenIbe(const Arguments& arguments,
                            Invocation& invocation) {
  ASSIGN_OR_RETURN(const v1::CachePolicy cache,
                   ReadCachePolicy("--cache", arguments.cache));
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  return Ibe(suite, cache);
}

absl::Status WriteSecret(const Arguments& arguments, const Secret& line) {
  ASSIGN_OR_RETURN(Output output, Output::Create(arguments.out.value_or("-"),
                                                 Output::kSecret));
  return output.CommitLine(line.view());
}

// From --scalar if there is one, and otherwise at random.
absl::StatusOr<IbeMasterKey> NewMasterKey(const Arguments& arguments,
                                          Invocation& invocation) {
  constexpr IbeScheme kSchemes[] = {IbeScheme::kBonehFranklin,
                                    IbeScheme::kSakaiKasahara};
  constexpr v1::Group kGroups[] = {v1::GROUP_G1, v1::GROUP_G2};
  ASSIGN_OR_RETURN(const int scheme,
                   Choose("--scheme", arguments.scheme, {"bf", "sk"}));
  ASSIGN_OR_RETURN(const int group,
                   Choose("--group", arguments.group, {"g1", "g2"}));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  if (arguments.scalar.empty()) {
    return ibe.SetUp(kSchemes[scheme], kGroups[group]);
  }
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile("--scalar", arguments.scalar));
  ASSIGN_OR_RETURN(const Secret scalar, operand.SecretKey(invocation));
  return ibe.SetUp(kSchemes[scheme], kGroups[group], scalar);
}

absl::Status SetUp(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbeMasterKey key, NewMasterKey(arguments, invocation));
  RETURN_IF_ERROR(WriteSecret(arguments, FormatKey(key)));
  if (arguments.out == "-") return absl::OkStatus();
  return invocation.Print("public_key", FormatKey(key.public_key));
}

absl::Status PublicKey(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbeMasterKey key,
                   ReadMasterKey(arguments, invocation));
  return invocation.Print("public_key", FormatKey(key.public_key));
}

absl::Status Extract(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbeMasterKey master_key,
                   ReadMasterKey(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string identity,
                   ReadIdentity(arguments, invocation));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  ASSIGN_OR_RETURN(const IbePrivateKey key, ibe.Extract(master_key, identity));
  return WriteSecret(arguments, FormatKey(key));
}

absl::Status Encrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbePublicKey key,
                   ReadPublicKey(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string identity,
                   ReadIdentity(arguments, invocation));
  RETURN_IF_ERROR(CheckCiphertextOut(arguments.out));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  return Transfer(arguments.in, arguments.out, Output::kPublic,
                  [&](auto source, auto sink) {
                    return protocols::Encrypt(ibe, key, identity, source, sink);
                  });
}

absl::Status Decrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbePrivateKey key,
                   ReadPrivateKey(arguments, invocation));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  invocation.Blame("ciphertext", "--in");
  return Transfer(arguments.in, arguments.out, Output::kSecret,
                  [&](auto source, auto sink) {
                    return protocols::Decrypt(ibe, key, source, sink);
                  });
}

absl::Status ImportPublicKey(const Arguments& arguments,
                             Invocation& invocation) {
  absl::StatusOr<IbePublicKey> key =
      arguments.standard == "sakke"
          ? IbePublicKey{.suite = std::string(protocols::kSakkeSuite),
                         .scheme = IbeScheme::kSakaiKasahara}
          : protocols::DrandPublicKey(arguments.standard, "");
  invocation.Blame("scheme", "--standard, unless it is sakke");
  RETURN_IF_ERROR(key.status());
  RETURN_IF_ERROR(invocation.UseSuite("--standard", key->suite));
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFileOrText("--point", arguments.point));
  ASSIGN_OR_RETURN(
      const Secret point,
      ReadPoint(operand, key->scheme, key->group, arguments, invocation));
  key->point = point.view();
  return invocation.Print("public_key", FormatKey(*key));
}

absl::Status ImportPrivateKey(const Arguments& arguments,
                              Invocation& invocation) {
  IbePrivateKey key;
  ASSIGN_OR_RETURN(key.public_key, ReadPublicKey(arguments, invocation));
  ASSIGN_OR_RETURN(key.identity, ReadIdentity(arguments, invocation));
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile("--point", arguments.point));
  ASSIGN_OR_RETURN(key.point,
                   ReadPoint(operand, key.public_key.scheme,
                             protocols::OtherGroup(key.public_key.group),
                             arguments, invocation));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  invocation.Blame("private_key", "--point");
  RETURN_IF_ERROR(ibe.Validate(key));
  return WriteSecret(arguments, FormatKey(key));
}

absl::Status Wrap(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbePublicKey public_key,
                   ReadPublicKey(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string identity,
                   ReadIdentity(arguments, invocation));
  ASSIGN_OR_RETURN(const Secret key,
                   HexOf(Operand::FromFile("--key", arguments.key)));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  ASSIGN_OR_RETURN(const std::string wrapped,
                   ibe.WrapKey(public_key, identity, key));
  return invocation.Print("wrapped", protocols::ToHex(wrapped).view());
}

absl::Status Unwrap(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const IbePrivateKey private_key,
                   ReadPrivateKey(arguments, invocation));
  ASSIGN_OR_RETURN(const Secret wrapped, HexOf(Operand::FromFileOrText(
                                             "--wrapped", arguments.wrapped)));
  ASSIGN_OR_RETURN(const Ibe ibe, OpenIbe(arguments, invocation));
  ASSIGN_OR_RETURN(const Secret key,
                   ibe.UnwrapKey(private_key, wrapped.view()));
  return WriteSecret(arguments, protocols::ToHex(key.view()));
}

}  // namespace

Command IbeCommand() {
  const auto to = std::make_shared<Arguments>();
  const Option scheme = {"--scheme", &to->scheme, "NAME",
                         "bf for Boneh-Franklin, or sk for Sakai-Kasahara"};
  const Option group = {"--group", &to->group, "NAME",
                        "Of the public key and ciphertexts: g1 or g2"};
  const Option master_key = {"--master_key", &to->master_key, "FILE",
                             "From setup or import_master_key", true};
  const Option public_key = {"--public_key", &to->public_key, "TEXT",
                             "From setup or import_public_key", true};
  const Option private_key = {"--private_key", &to->private_key, "FILE",
                              "From extract or import_private_key", true};
  const Option identity = {"--identity", &to->identity, "TEXT",
                           "The recipient, byte for byte"};
  const Option identity_hex = {"--identity_hex", &to->identity_hex, "HEX",
                               "The recipient, in place of --identity"};
  const Option round = {"--round", &to->round, "DECIMAL",
                        "A drand round, in place of --identity"};
  const Option cache = {"--cache", &to->cache, "NAME",
                        "use is faster for a recipient who recurs, but shows "
                        "who it is to callers who share the cache; or bypass"};
  const Option point_encoding = {"--point_encoding", &to->point_encoding,
                                 "NAME",
                                 "Of --point, if its length does not tell"};
  const Option in = {"--in", &to->in, "FILE", "What to read"};
  const Option out = {"--out", &to->out, "FILE",
                      "Where to write, in place of standard output"};
  const Option key_out = {"--out", &to->out, "FILE",
                          "Where to write the key, with the mode 0600", true};
  return {
      .name = "ibe",
      .help = "Encrypt to an identity",
      .footer = kFooter,
      .subcommands = {
          {.name = "setup",
           .help = "Make a master key, and print its public key",
           .options = {scheme, group, key_out},
           .run = Runner(to, SetUp)},
          {.name = "public_key",
           .help = "Print a master key's public key",
           .options = {master_key},
           .run = Runner(to, PublicKey)},
          {.name = "extract",
           .help = "Make an identity's private key",
           .options = {master_key, identity, identity_hex, round, key_out},
           .run = Runner(to, Extract)},
          {.name = "encrypt",
           .help = "Encrypt a message of any length",
           .options = {public_key, identity, identity_hex, round, cache, in,
                       out},
           .run = Runner(to, Encrypt)},
          {.name = "decrypt",
           .help = "Write the whole message, or nothing",
           .options = {private_key, in, out},
           .run = Runner(to, Decrypt)},
          {.name = "import_master_key",
           .help = "Store a bare master secret, and print its public key",
           .options = {{"--scalar", &to->scalar, "FILE",
                        "The secret: hex as long as the group order, "
                        "dec:DIGITS or le:HEX",
                        true},
                       scheme,
                       group,
                       key_out},
           .run = Runner(to, SetUp)},
          {.name = "import_public_key",
           .help = "Check and print the key of a drand chain or a SAKKE server",
           .options = {{"--standard", &to->standard, "NAME",
                        "sakke, or the chain's schemeID", true},
                       {"--point", &to->point, "TEXT", "The key, in hex", true},
                       point_encoding},
           .run = Runner(to, ImportPublicKey)},
          {.name = "import_private_key",
           .help = "Check and store a drand signature or a SAKKE receiver key",
           .options = {public_key,
                       identity,
                       identity_hex,
                       round,
                       {"--point", &to->point, "FILE", "The key, in hex", true},
                       point_encoding,
                       key_out},
           .run = Runner(to, ImportPrivateKey)},
          {.name = "wrap",
           .help = "Wrap a random key of 16 bytes, as tlock and SAKKE do",
           .options = {public_key,
                       identity,
                       identity_hex,
                       round,
                       cache,
                       {"--key", &to->key, "FILE", "The key, in hex", true}},
           .run = Runner(to, Wrap)},
          {.name = "unwrap",
           .help = "Write a wrapped key in hex",
           .options = {private_key,
                       {"--wrapped", &to->wrapped, "TEXT", "In hex", true},
                       out},
           .run = Runner(to, Unwrap)},
      }};
}

}  // namespace pairingd::cli::schemes
