package pairingd

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
)

// These tests only read addresses, and the last connects to nothing but its own listener.

func TestAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"localhost:1":                  "[localhost:1]",
		"127.9.9.9:1, [::1]:2,unix:s":  "[127.9.9.9:1 [::1]:2 unix:s]",
		"::1":                          "[[::1]:443]",
		"dns:///localhost:1":           "[localhost:1]",
		"ipv4:127.0.0.1:1,127.0.0.1:2": "[127.0.0.1:1 127.0.0.1:2]",
		"unix:///a%25b.sock":           "[unix:/a%b.sock]",
		"unix-abstract:a":              "[unix:@a]",
	} {
		if got, err := chooseReplicas(Options{Address: address}); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v", address, got, err)
		}
	}
}

func TestBadAddresses(t *testing.T) {
	for cause, addresses := range map[string][]string{
		"not a URL":         {"http://localhost:1", "dns://a.invalid/localhost:1", "localhost:1,", ":1", "localhost:x", " "},
		"looks like a path": {"/run/s", "./s", "~/s", "pairingd.sock"},
		"must be unix:PATH": {"unix:", "unix://host/s", "unix:/100%"},
	} {
		for _, address := range addresses {
			_, err := chooseReplicas(Options{Address: address, AllowPlaintext: true})
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
}

func TestPlaintextStaysOnLoopback(t *testing.T) {
	for _, address := range []string{"a.invalid:1", "192.0.2.1:1", "[2001:db8::1]:1", "0.0.0.0:1", "127.1:1",
		"localhost.invalid:1", "127.0.0.1.invalid", "localhost:1,a.invalid:1", "ipv4:127.0.0.1:1,192.0.2.1:1"} {
		t.Setenv("PAIRINGD_SERVER", address)
		_, err := chooseReplicas(Options{})
		if !errors.Is(err, errNotLocal) || !strings.Contains(err.Error(), "PAIRINGD_SERVER") {
			t.Errorf("%s: got %v", address, err)
		}
		for _, options := range []Options{{AllowPlaintext: true}, {TLS: &tls.Config{}}, {Address: "localhost:1"}} {
			if _, err := chooseReplicas(options); err != nil {
				t.Errorf("%s with %+v: got %v", address, options, err)
			}
		}
	}
}

func TestDefaultWithTLSIsThePort(t *testing.T) {
	t.Setenv("PAIRINGD_SERVER", "")
	if got, err := chooseReplicas(Options{TLS: &tls.Config{}}); err != nil || fmt.Sprint(got) != "[127.0.0.1:50051]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDialerChecksWhatANameResolvedTo(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	// It is no loopback address, but Linux takes it to the listener.
	address := strings.Replace(listener.Addr().String(), "127.0.0.1", "0.0.0.0", 1)
	if _, err := dialer(true)(t.Context(), address); !errors.Is(err, errNotLocal) {
		t.Errorf("got %v", err)
	}
}
