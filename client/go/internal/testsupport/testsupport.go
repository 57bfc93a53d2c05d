// Package testsupport gives tests the real server, pairingctl and the test vectors.
package testsupport

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	"pairingd"
)

// Path returns the path of a file of the checkout.
func Path(name string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "../../../../..", name)
}

// A Server is pairingd in a child process.
type Server struct {
	Address string
	process *exec.Cmd
}

// Start runs a server until the test ends. It takes a free loopback port, unless flags say otherwise.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	log := Must(os.Create(filepath.Join(t.TempDir(), "log")))
	defer log.Close()
	binary := cmp.Or(os.Getenv("SERVER_BINARY"), Path("bazel-bin/server/pairingd"))
	defaults := []string{"--listen=127.0.0.1:0", "--metrics_listen="}
	s := &Server{process: exec.Command(binary, append(defaults, flags...)...)}
	s.process.Stderr = log
	if err := s.process.Start(); err != nil {
		t.Fatalf("build //server:pairingd first: %v", err)
	}
	t.Cleanup(s.Stop)
	listening := regexp.MustCompile(`listening on (\S+)\n`)
	for range 6000 {
		if match := listening.FindSubmatch(Must(os.ReadFile(log.Name()))); match != nil {
			s.Address = string(match[1])
			return s
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatalf("the server did not start: %s", Must(os.ReadFile(log.Name())))
	return nil
}

// Stop kills the server.
func (s *Server) Stop() {
	s.process.Process.Kill()
	s.process.Wait()
}

// Client returns a client of the server, and the count of its Batch calls.
func (s *Server) Client(t testing.TB) (*pairingd.Client, *atomic.Int32) {
	var batches atomic.Int32
	count := func(ctx context.Context, method string, request, response any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		if filepath.Base(method) == "Batch" {
			batches.Add(1)
		}
		return invoke(ctx, method, request, response, conn, options...)
	}
	dialOptions := []grpc.DialOption{grpc.WithChainUnaryInterceptor(count)}
	return Dial(t, pairingd.Options{Address: s.Address, DialOptions: dialOptions}), &batches
}

// Dial returns a client that lasts until the test ends.
func Dial(t testing.TB, options pairingd.Options) *pairingd.Client {
	t.Helper()
	client, err := pairingd.NewClient(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

// Run returns the output of a command, which must succeed.
func Run(t testing.TB, command *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command, err, output, &stderr)
	}
	return output
}

// Pairingctl runs that program, and returns its output.
func Pairingctl(t testing.TB, arguments ...string) []byte {
	t.Helper()
	return Run(t, exec.Command(Path("bazel-bin/client/pairingctl"), arguments...))
}

// Hex is bytes that JSON holds in hex.
type Hex []byte

func (h *Hex) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode([]byte{}, text)
	return err
}

// Parse returns the value in a JSON document.
func Parse[T any](document []byte) (value T) {
	err := json.Unmarshal(document, &value)
	return Must(value, err)
}

// Public returns a file of other projects' test data, or skips the test.
func Public[T any](t testing.TB, name string) T {
	folder := os.Getenv("PAIRINGD_PUBLIC_VECTORS")
	if folder == "" {
		t.Skip("PAIRINGD_PUBLIC_VECTORS is not set")
	}
	return Parse[T](Must(os.ReadFile(filepath.Join(folder, name))))
}

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
