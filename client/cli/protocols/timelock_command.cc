#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/protocols/files.h"
#include "client/cli/protocols/ibe_operands.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/report.h"
#include "client/protocols/ibe.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::DrandBeacon;
using protocols::DrandChain;
using protocols::Timelock;
using protocols::TimelockStanza;
using protocols::age::Form;

constexpr char kFooter[] = R"(Operands:
  FILE   a file, or - for standard input or output. None is ever replaced.
  TIME   2030-01-31T09:00:00Z, with Z or an offset such as +01:00; or a wait
         from now, such as +90m or +48h

Example:
  pairingctl timelock encrypt --chain info.json --at +1h --in bid --out bid.tle
  pairingctl timelock info --chain info.json --in bid.tle
  pairingctl timelock decrypt --chain info.json --beacon beacon.json --in bid.tle

Exit status:
  0 success, 2 bad input, 3 no answer from the server)";

// One member for each option, of the same name.
struct Arguments {
  std::string chain;
  std::string beacon;
  std::optional<std::string> round;
  std::optional<std::string> at;
  bool armor = false;
  std::optional<std::string> in;
  std::optional<std::string> out;
};

// A time without an offset is refused, since it could be local or UTC.
absl::StatusOr<absl::Time> ReadTime(std::string_view text) {
  absl::Duration wait;
  if (text.starts_with('+') && absl::ParseDuration(text, &wait)) {
    return absl::Now() + wait;
  }
  for (const char* format :
       {"%E4Y-%m-%d%ET%H:%M:%E*S%Ez", "%E4Y-%m-%d%ET%H:%M%Ez",
        "%E4Y-%m-%d %H:%M:%E*S %Ez", "%E4Y-%m-%d %H:%M %Ez"}) {
    absl::Time time;
    if (absl::ParseTime(format, text, &time, nullptr)) return time;
  }
  return BadOperand("--at",
                    "give a time with its offset, such as 2030-01-31T09:00:00Z "
                    "or 2030-01-31T10:00+01:00, or a wait in h, m or s, such "
                    "as +48h");
}

std::string InUtc(absl::Time time) {
  return absl::FormatTime("%Y-%m-%d%ET%H:%M:%SZ", time, absl::UTCTimeZone());
}

absl::StatusOr<uint64_t> ChooseRound(const Arguments& arguments,
                                     const DrandChain& chain,
                                     Invocation& invocation) {
  if (arguments.round.has_value() && !arguments.at.has_value()) {
    return ReadRound("--round", *arguments.round);
  }
  if (arguments.at.has_value() && !arguments.round.has_value()) {
    ASSIGN_OR_RETURN(const absl::Time time, ReadTime(*arguments.at));
    invocation.Blame("time", "--at");
    return chain.RoundAt(time);
  }
  return absl::InvalidArgumentError("give one of --round and --at");
}

absl::StatusOr<Timelock> OpenTimelock(DrandChain chain,
                                      Invocation& invocation) {
  RETURN_IF_ERROR(invocation.UseSuite("--chain", chain.public_key.suite));
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  return Timelock(protocols::Ibe(suite), std::move(chain));
}

absl::Status Encrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const DrandChain chain, ReadChain(arguments.chain));
  ASSIGN_OR_RETURN(const uint64_t round,
                   ChooseRound(arguments, chain, invocation));
  if (!arguments.armor) RETURN_IF_ERROR(CheckCiphertextOut(arguments.out));
  ASSIGN_OR_RETURN(const Timelock timelock, OpenTimelock(chain, invocation));
  const Form form = arguments.armor ? Form::kArmored : Form::kBinary;
  RETURN_IF_ERROR(Transfer(arguments.in.value_or("-"), arguments.out,
                           Output::kPublic, [&](auto source, auto sink) {
                             return timelock.Encrypt(round, source, sink, form);
                           }));
  if (const absl::Time due = chain.TimeOf(round); due <= absl::Now()) {
    Fail(kSuccess, absl::StrCat("warning: round ", round, " was due at ",
                                InUtc(due), ", so anyone can decrypt this"));
  }
  return absl::OkStatus();
}

absl::Status Decrypt(const Arguments& arguments, Invocation& invocation) {
  ASSIGN_OR_RETURN(const DrandChain chain, ReadChain(arguments.chain));
  ASSIGN_OR_RETURN(const DrandBeacon beacon, ReadBeacon(arguments.beacon));
  ASSIGN_OR_RETURN(const Timelock timelock, OpenTimelock(chain, invocation));
  invocation.Blame("ciphertext", "--in");
  return Transfer(arguments.in.value_or("-"), arguments.out, Output::kSecret,
                  [&](auto source, auto sink) {
                    return timelock.Decrypt(beacon, source, sink);
                  });
}

// The stanzas of --in, or the one that encrypt would write.
absl::StatusOr<std::vector<TimelockStanza>> StanzasToDescribe(
    const Arguments& arguments, const DrandChain* chain,
    Invocation& invocation) {
  if (!arguments.round.has_value() && !arguments.at.has_value()) {
    ASSIGN_OR_RETURN(const Input input, OpenInput(arguments.in.value_or("-")));
    invocation.Blame("ciphertext", "--in");
    return protocols::ReadTimelockStanzas(input, chain);
  }
  if (chain == nullptr || arguments.in.has_value()) {
    return absl::InvalidArgumentError(
        "--round and --at need --chain, and take the place of --in");
  }
  ASSIGN_OR_RETURN(const uint64_t round,
                   ChooseRound(arguments, *chain, invocation));
  return std::vector<TimelockStanza>{
      {.round = round, .chain_hash = chain->hash}};
}

std::string Describe(const TimelockStanza& stanza, const DrandChain* chain,
                     bool json) {
  const std::string hash = absl::BytesToHexString(stanza.chain_hash);
  const std::string due = chain == nullptr ? "unknown without --chain"
                                           : InUtc(chain->TimeOf(stanza.round));
  if (!json) {
    return absl::StrCat("round: ", stanza.round, "\nchain: ", hash,
                        "\ndue: ", due);
  }
  return absl::StrCat(R"({"round":)", stanza.round, R"(,"chain":")", hash,
                      R"(","due":)",
                      chain == nullptr ? "null" : '"' + due + '"', "}");
}

absl::Status Info(const Arguments& arguments, Invocation& invocation) {
  std::optional<DrandChain> given;
  if (!arguments.chain.empty()) {
    ASSIGN_OR_RETURN(given, ReadChain(arguments.chain));
  }
  const DrandChain* const chain = given.has_value() ? &*given : nullptr;
  ASSIGN_OR_RETURN(const std::vector<TimelockStanza> stanzas,
                   StanzasToDescribe(arguments, chain, invocation));
  std::vector<std::string> parts;
  parts.reserve(stanzas.size());
  for (const TimelockStanza& stanza : stanzas) {
    parts.push_back(Describe(stanza, chain, invocation.json()));
  }
  return invocation.Print(absl::StrJoin(parts, "\n"));
}

}  // namespace

Command TimelockCommand() {
  const auto to = std::make_shared<Arguments>();
  const Option chain = {"--chain", &to->chain, "FILE",
                        "The chain's /info document, in JSON", true};
  const Option round = {"--round", &to->round, "DECIMAL",
                        "The round whose beacon will open the file"};
  const Option at = {"--at", &to->at, "TIME",
                     "In place of --round: the first not due before then"};
  const Option in = {"--in", &to->in, "FILE",
                     "What to read, in place of standard input"};
  const Option out = {"--out", &to->out, "FILE",
                      "Where to write, in place of standard output"};
  return {
      .name = "timelock",
      .help = "Encrypt to a future round of drand, in the files of tle",
      .footer = kFooter,
      .subcommands = {
          {.name = "encrypt",
           .help = "Encrypt a message of any length",
           .options = {chain,
                       round,
                       at,
                       {"--armor", &to->armor, "", "Write text, not binary"},
                       in,
                       out},
           .run = Runner(to, Encrypt)},
          {.name = "decrypt",
           .help = "Write the whole message, or nothing",
           .options = {chain,
                       {"--beacon", &to->beacon, "FILE",
                        "The round's beacon, in JSON", true},
                       in,
                       out},
           .run = Runner(to, Decrypt)},
          {.name = "info",
           .help = "Print the round that a file needs, and when it is due",
           .options = {{"--chain", &to->chain, "FILE",
                        "The chain's /info document, which tells the time"},
                       in,
                       {"--round", &to->round, "DECIMAL", "In place of --in"},
                       {"--at", &to->at, "TIME", "In place of --in"}},
           .run = Runner(to, Info)},
      }};
}

}  // namespace pairingd::cli::schemes
