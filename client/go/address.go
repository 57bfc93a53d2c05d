package pairingd

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A replica is the address of one server: HOST:PORT, or "unix:" and a path as package net takes it.
type replica string

// defaultSocket has no path, since that is found and checked for each connection.
const defaultSocket replica = "unix:"

var (
	errNotLocal = errors.New("is not loopback or a Unix socket, and calls carry secrets; " +
		"set Options.TLS, or Options.AllowPlaintext on a network that you trust")

	// The other clients take these prefixes too, and all read $PAIRINGD_SERVER.
	hostScheme = regexp.MustCompile(`^(dns|ipv4|ipv6):(///|/)?`)
	pathLike   = regexp.MustCompile(`^(/|\./|\.\./|~)|\.sock$`)
)

func (r replica) isSocket() bool { return strings.HasPrefix(string(r), "unix:") }

// isLocal looks nothing up, so it knows no name but localhost.
func (r replica) isLocal() bool {
	host, _, _ := net.SplitHostPort(string(r))
	ip, _ := netip.ParseAddr(host)
	return r.isSocket() || host == "localhost" || ip.IsLoopback()
}

func (o Options) localOnly() bool { return o.TLS == nil && !o.AllowPlaintext }

// chooseReplicas returns the servers that a client calls, without a look-up or a connection.
func chooseReplicas(options Options) ([]replica, error) {
	source, list := "Address", options.Address
	if list == "" {
		source, list = "PAIRINGD_SERVER", os.Getenv("PAIRINGD_SERVER")
	}
	if list == "" && options.TLS != nil {
		// The certificate proves who owns the port.
		return []replica{"127.0.0.1:50051"}, nil
	}
	if list == "" {
		_, err := defaultSocketPath()
		return []replica{defaultSocket}, err
	}
	var replicas []replica
	for item := range strings.SplitSeq(list, ",") {
		r, err := parseReplica(strings.TrimSpace(item))
		if err == nil && options.localOnly() && !r.isLocal() {
			err = errNotLocal
		}
		if err != nil {
			return nil, fmt.Errorf("pairingd: %s: %q %w", source, item, err)
		}
		replicas = append(replicas, r)
	}
	return replicas, nil
}

func parseReplica(item string) (replica, error) {
	if name, ok := strings.CutPrefix(item, "unix-abstract:"); ok {
		item = "unix:@" + name
	}
	if path, ok := strings.CutPrefix(item, "unix:"); ok {
		if strings.HasPrefix(path, "///") {
			path = path[2:]
		}
		path, err := url.PathUnescape(path)
		if err != nil || path == "" || strings.HasPrefix(path, "//") {
			return "", errors.New("must be unix:PATH, with %25 for a percent sign")
		}
		return replica("unix:" + path), nil
	}
	if pathLike.MatchString(item) {
		return "", errors.New("looks like a path; give a socket as unix:PATH")
	}
	item = hostScheme.ReplaceAllString(item, "")
	host, port, err := net.SplitHostPort(item)
	if err != nil {
		host, port = strings.Trim(item, "[]"), "443" // gRPC's default.
	}
	_, portErr := strconv.ParseUint(port, 10, 16)
	if host == "" || portErr != nil || strings.ContainsAny(host, "/?# ") {
		return "", errors.New("must be HOST:PORT or unix:PATH, and not a URL")
	}
	return replica(net.JoinHostPort(host, port)), nil
}
