// Package timelock encrypts age files to a future round of a drand chain, and decrypts them with
// that round's beacon. The files are those of drand's tle and of pairingctl timelock.
//
// A [Recipient] and an [Identity] plug into [filippo.io/age], which streams one file at a time.
// Their methods for lists take many files in one or two round trips. Nothing is fetched from drand.
package timelock

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"filippo.io/age"

	"pairingd"
	"pairingd/pb"
)

// A stanza is "-> tlock ROUND CHAIN_HASH", and its body is U, V and W.
const stanzaType = "tlock"

// A Recipient is an [age.Recipient] whose files open once a round's beacon is published. It is safe
// for concurrent use.
type Recipient struct {
	client *pairingd.Client
	chain  *Chain
	round  uint64
}

// NewRecipient returns the recipient for a round. Anyone can open the files of a round that is past.
func NewRecipient(client *pairingd.Client, chain *Chain, round uint64) (*Recipient, error) {
	if round == 0 {
		return nil, errors.New("timelock: rounds start at 1")
	}
	return &Recipient{client, chain, round}, nil
}

// Wrap implements [age.Recipient], within the client's timeout.
func (r *Recipient) Wrap(fileKey []byte) ([]*age.Stanza, error) {
	return r.WrapAll(context.Background(), [][]byte{fileKey})
}

// WrapAll returns a stanza for each file key of 16 bytes, from one batch.
func (r *Recipient) WrapAll(ctx context.Context, fileKeys [][]byte) ([]*age.Stanza, error) {
	if len(fileKeys) == 0 {
		return nil, nil
	}
	blind := &pb.BlindRequest{Suite: suite, Base: r.chain.base(r.round), Encoding: pb.Encoding_ENCODING_GNARK}
	operations := []*pb.Operation{pairingd.Operation(blind)}
	sigmas := make([][fileKeySize]byte, len(fileKeys))
	for i, fileKey := range fileKeys {
		if len(fileKey) != fileKeySize {
			return nil, fmt.Errorf("timelock: file key %d has %d bytes, not %d", i, len(fileKey), fileKeySize)
		}
		rand.Read(sigmas[i][:])
		k := exponent(sigmas[i][:], fileKey)
		blind.Exponents, operations = append(blind.Exponents, k), append(operations, r.chain.u(k))
	}
	results, err := r.client.Batch(ctx, operations...)
	if err != nil {
		return nil, err
	}
	stanzas := make([]*age.Stanza, len(fileKeys))
	for i, fileKey := range fileKeys {
		if err := cmp.Or(pairingd.ResultError(results[0]), pairingd.ResultError(results[1+i])); err != nil {
			return nil, fmt.Errorf("timelock: cannot wrap to the chain's public_key: %w", err)
		}
		sigma, u, power := sigmas[i][:], results[1+i].GetMultiply().Point, results[0].GetBlind().Values[i]
		stanzas[i] = &age.Stanza{
			Type: stanzaType,
			Args: []string{strconv.FormatUint(r.round, 10), r.chain.hash},
			Body: slices.Concat(u, mask(sigma, "IBE-H2", power), mask(fileKey, "IBE-H4", sigma)),
		}
	}
	return stanzas, nil
}
