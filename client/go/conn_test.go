package pairingd_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"pairingd"
	. "pairingd/internal/testsupport"
)

// shortFolder returns a private folder, with a path that leaves room for a socket's name.
func shortFolder(t *testing.T) string {
	folder := Must(os.MkdirTemp("/tmp", "go"))
	t.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

func expectAnswer(t *testing.T, client *pairingd.Client) {
	t.Helper()
	got, err := client.Pair(t.Context(), pairOfGenerators)
	expect(t, got, err, vectors.Pair[0].T6)
}

// privateDefaults keeps the default socket in folders of the test's own, and returns the two choices.
func privateDefaults(t *testing.T) (runtime, fallback string) {
	runtime, temporary := shortFolder(t), shortFolder(t)
	t.Setenv("PAIRINGD_SERVER", "")
	t.Setenv("XDG_RUNTIME_DIR", runtime)
	t.Setenv("TMPDIR", temporary+"/")
	return runtime, fmt.Sprintf("%s/pairingd-%d", temporary, os.Geteuid())
}

func TestDefaultSocketIsThatOfPairingctl(t *testing.T) {
	for _, mode := range []os.FileMode{0o755, 0o775} {
		t.Run(mode.String(), func(t *testing.T) {
			folder, fallback := privateDefaults(t)
			os.Chmod(folder, mode)
			if mode == 0o775 {
				folder = fallback
			}
			client := Dial(t, pairingd.Options{})
			Start(t, "--listen=unix:"+folder+"/pairingd.sock")
			Pairingctl(t, "health")
			expectAnswer(t, client)
		})
	}
}

func TestDefaultSocketNeedsAPrivateFolder(t *testing.T) {
	for name, spoil := range map[string]func(string) error{
		"open":    func(path string) error { return errors.Join(os.Mkdir(path, 0), os.Chmod(path, 0o750)) },
		"file":    func(path string) error { return os.WriteFile(path, nil, 0o700) },
		"symlink": func(path string) error { return os.Symlink(shortFolder(t), path) },
		"another user's": func(path string) error {
			return errors.Join(os.Mkdir(path, 0o700), os.Chown(path, os.Geteuid()+1, -1))
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, folder := privateDefaults(t)
			t.Setenv("XDG_RUNTIME_DIR", ".") // A relative path is ignored.
			if err := spoil(folder); err != nil {
				t.Skip(err)
			}
			if _, err := pairingd.NewClient(pairingd.Options{}); status.Code(err) != codes.PermissionDenied {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestDefaultSocketIsCheckedForEachConnection(t *testing.T) {
	_, folder := privateDefaults(t)
	t.Setenv("XDG_RUNTIME_DIR", "")
	client := Dial(t, pairingd.Options{MaxAttempts: 1})
	Start(t, "--listen=unix:"+folder+"/pairingd.sock")
	os.Chmod(folder, 0o777)
	if _, err := client.Pair(t.Context(), pairOfGenerators); !strings.Contains(fmt.Sprint(err), "not safe there") {
		t.Errorf("got %v", err)
	}
}

func TestReplicasTakeTurns(t *testing.T) {
	a, b := &mock{}, &mock{}
	client := Dial(t, pairingd.Options{Address: a.serve(t) + "," + b.serve(t)})
	for i := 0; a.calls.Load() < 10 || b.calls.Load() < 10; i++ {
		if _, err := client.Pair(t.Context(), pairOfGenerators); err != nil || i > 100_000 {
			t.Fatalf("got %v after %d and %d calls", err, a.calls.Load(), b.calls.Load())
		}
	}
}

func TestCallsOutliveAReplica(t *testing.T) {
	a, b := Start(t), Start(t, "--listen=unix:"+shortFolder(t)+"/100%?")
	client := Dial(t, pairingd.Options{Address: a.Address + "," + b.Address})
	expectAnswer(t, client)
	a.Stop()
	for range 4 {
		expectAnswer(t, client)
	}
	b.Stop()
	if _, err := client.Pair(t.Context(), pairOfGenerators); !errors.Is(err, pairingd.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}

func TestMutualTLS(t *testing.T) {
	folder := t.TempDir()
	certificate, key := filepath.Join(folder, "crt"), filepath.Join(folder, "key")
	Run(t, exec.Command("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
		"-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1,DNS:a.invalid", "-keyout", key, "-out", certificate))
	address := Start(t, "--tls_cert="+certificate, "--tls_key="+key, "--tls_client_ca="+certificate).Address
	roots, own := x509.NewCertPool(), []tls.Certificate{Must(tls.LoadX509KeyPair(certificate, key))}
	roots.AddCert(own[0].Leaf)

	for _, address := range []string{address, address + "," + address} {
		for _, name := range []string{"", "a.invalid"} {
			config := &tls.Config{RootCAs: roots, Certificates: own, ServerName: name}
			expectAnswer(t, Dial(t, pairingd.Options{Address: address, TLS: config}))
		}
		for fault, config := range map[string]*tls.Config{
			"plaintext":         nil,
			"no certificate":    {RootCAs: roots},
			"unknown authority": {RootCAs: x509.NewCertPool(), Certificates: own},
			"wrong name":        {RootCAs: roots, Certificates: own, ServerName: "b.invalid"},
		} {
			client := Dial(t, pairingd.Options{Address: address, TLS: config, MaxAttempts: 1})
			if _, err := client.Pair(t.Context(), pairOfGenerators); !errors.Is(err, pairingd.ErrUnavailable) {
				t.Errorf("%s: got %v", fault, err)
			}
		}
	}
}

// Go reads the proxy variables once, so this runs again in a process that starts with them.
func TestProxyVariablesAreIgnored(t *testing.T) {
	if address := os.Getenv("TEST_ADDRESS"); address != "" {
		expectAnswer(t, Dial(t, pairingd.Options{Address: address, AllowPlaintext: true}))
		return
	}
	// Go would use no proxy for a loopback address. This one is not, but Linux takes it to the server.
	address := strings.Replace(Start(t).Address, "127.0.0.1", "0.0.0.0", 1)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	// The mock is no proxy, so a call through it fails.
	child.Env = []string{"TEST_ADDRESS=" + address, "HTTPS_PROXY=" + new(mock).serve(t)}
	Run(t, child)
}
