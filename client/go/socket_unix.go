//go:build unix

package pairingd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"google.golang.org/grpc/codes"
)

// defaultSocketPath returns this user's socket, in a folder that no other user can write to. It
// follows the server's net/local.h.
func defaultSocketPath() (string, error) {
	folder, err := privateFolder()
	if err != nil {
		return "", err
	}
	path := strings.TrimSuffix(folder, "/") + "/pairingd.sock"
	if len(path) >= len(syscall.RawSockaddrUnix{}.Path) {
		return "", errorf(codes.Unavailable, "%q is too long a path for the default socket", path)
	}
	return path, nil
}

func privateFolder() (string, error) {
	// After su, the variable may still name the other user's folder.
	runtime := folderFromEnvironment("XDG_RUNTIME_DIR")
	if info, err := os.Stat(runtime); err == nil && isOwnFolder(info, 0o022) {
		return runtime, nil
	}
	temporary := cmp.Or(folderFromEnvironment("TMPDIR"), "/tmp")
	folder := fmt.Sprintf("%s/pairingd-%d", strings.TrimSuffix(temporary, "/"), os.Geteuid())
	if err := os.Mkdir(folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", errorf(codes.Unavailable, "cannot make the default socket's folder: %v", err)
	}
	if info, err := os.Lstat(folder); err == nil && isOwnFolder(info, 0o077) {
		return folder, nil
	}
	return "", errorf(codes.PermissionDenied, "%q is not a folder of this user's with mode 0700, so the "+
		"default socket is not safe there; remove it, or set XDG_RUNTIME_DIR to a private folder", folder)
}

// folderFromEnvironment ignores a relative path, which would lead each program to a folder of its own.
func folderFromEnvironment(variable string) string {
	if value := os.Getenv(variable); strings.HasPrefix(value, "/") {
		return value
	}
	return ""
}

func isOwnFolder(info fs.FileInfo, forbidden fs.FileMode) bool {
	owner := info.Sys().(*syscall.Stat_t).Uid
	return info.IsDir() && int(owner) == os.Geteuid() && info.Mode()&forbidden == 0
}
