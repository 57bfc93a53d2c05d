#include "client/cli/protocols/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/log/absl_check.h"
#include "absl/memory/memory.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/status_macros.h"
#include "openssl/evp.h"

namespace pairingd::cli::schemes {
namespace {

void AddKeyStream(EVP_CIPHER_CTX* cipher, std::string& block) {
  auto* const bytes = reinterpret_cast<unsigned char*>(block.data());
  int size = 0;
  ABSL_CHECK(EVP_EncryptUpdate(cipher, bytes, &size, bytes, block.size()) == 1);
}

absl::Status Failure() {
  return absl::DataLossError(absl::StrCat(
      "cannot keep the output in a temporary file: ", std::strerror(errno),
      "; use --out, or set TMPDIR"));
}

}  // namespace

std::unique_ptr<Spool> Spool::Create() {
  std::error_code error;
  std::string path =
      std::filesystem::temp_directory_path(error) / "pairingctl.XXXXXX";
  const int descriptor = error ? -1 : mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return absl::WrapUnique(new Spool(fdopen(descriptor, "w+b")));
}

Spool::Spool(std::FILE* file) : file_(file, std::fclose) {
  const unsigned char nonce[EVP_MAX_IV_LENGTH] = {};
  protocols::Secret key = protocols::RandomBytes(EVP_MAX_KEY_LENGTH);
  ABSL_CHECK(file != nullptr && writing_ != nullptr && reading_ != nullptr &&
             EVP_EncryptInit_ex2(writing_.get(), EVP_chacha20(), key.data(),
                                 nonce, nullptr) == 1 &&
             EVP_CIPHER_CTX_copy(reading_.get(), writing_.get()) == 1);
}

absl::Status Spool::Append(std::string_view bytes) {
  std::string block(bytes);
  AddKeyStream(writing_.get(), block);
  return std::fwrite(block.data(), 1, block.size(), file_.get()) == block.size()
             ? absl::OkStatus()
             : Failure();
}

absl::Status Spool::Release(protocols::Sink sink) {
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) return Failure();
  std::string block(protocols::kChunkBytes, '\0');
  while (block.size() == protocols::kChunkBytes) {
    block.resize(std::fread(block.data(), 1, block.size(), file_.get()));
    if (std::ferror(file_.get()) != 0) return Failure();
    AddKeyStream(reading_.get(), block);
    RETURN_IF_ERROR(sink(block));
  }
  return absl::OkStatus();
}

}  // namespace pairingd::cli::schemes
