//go:build !unix

package pairingd

import "google.golang.org/grpc/codes"

func defaultSocketPath() (string, error) {
	return "", errorf(codes.Unavailable,
		"this system has no default socket; set Options.Address or PAIRINGD_SERVER")
}
