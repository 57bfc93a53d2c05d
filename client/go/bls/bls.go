// Package bls verifies lists of BLS signatures on bls12-381, as draft-irtf-cfrg-bls-signature
// defines them. The server verifies a list together, for much less work than one by one.
//
// Each method returns a verdict for each item, in order: nil if it is valid, an error that wraps
// [ErrInvalid] if it is not, and any other error if it could not be verified. A bad item affects no
// other. Keys and signatures are compressed points, and all operands are taken to be public.
package bls

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"pairingd"
	"pairingd/pb"
)

// ErrInvalid is the draft's INVALID: the signature is wrong, or it or a key is malformed.
var ErrInvalid = errors.New("bls: invalid")

// A Scheme is a way to keep a rogue key from forging an aggregate. Each has signatures of its own.
type Scheme int

const (
	// Pop, which Ethereum uses, relies on a proof of possession of each key.
	Pop Scheme = iota
	// Basic, which drand uses, requires the messages of an aggregate to differ.
	Basic
	// Aug puts the signer's key before each message.
	Aug
)

// A Verifier verifies the signatures of one ciphersuite. With only a Client, that is Ethereum's.
type Verifier struct {
	Client *pairingd.Client
	Scheme Scheme
	// SignaturesInG1 selects signatures of 48 bytes and keys of 96, as in drand's quicknet. By
	// default signatures are in G2, and the lengths are the other way round.
	SignaturesInG1 bool
}

// A Signed is one key's signature of a message.
type Signed struct{ PublicKey, Message, Signature []byte }

// An Aggregate is the sum of signatures in which each key signed the message at its index.
type Aggregate struct {
	PublicKeys, Messages [][]byte
	Signature            []byte
}

// A FastAggregate is the sum of signatures of one message.
type FastAggregate struct {
	// PublicKeys are cached as a list, so give a whole committee here and choose with Signers.
	// Every key must be valid, whether it signed or not.
	PublicKeys [][]byte
	// Signers has bit i%8 of byte i/8 set if key i signed, and just enough bytes. Nil means all.
	Signers            []byte
	Message, Signature []byte
}

// A Possession is a key with the proof that its owner has the secret key.
type Possession struct{ PublicKey, Proof []byte }

// Verify is the draft's Verify of each item.
func (v Verifier) Verify(ctx context.Context, items []Signed) []error {
	return verifyEach(ctx, v, items, func(s Signed) (*pb.CheckRequest, error) {
		return v.aggregate("SIG", [][]byte{s.PublicKey}, [][]byte{s.Message}, s.Signature)
	})
}

// AggregateVerify is the draft's AggregateVerify of each item. Under [Pop], it is sound only if
// every key has passed [Verifier.PopVerify].
func (v Verifier) AggregateVerify(ctx context.Context, items []Aggregate) []error {
	return verifyEach(ctx, v, items, func(a Aggregate) (*pb.CheckRequest, error) {
		if v.Scheme == Basic && hasRepeats(a.Messages) {
			return nil, invalid("a message is repeated, which the basic scheme forbids")
		}
		return v.aggregate("SIG", a.PublicKeys, a.Messages, a.Signature)
	})
}

// FastAggregateVerify is the draft's FastAggregateVerify of each item. It is for [Pop] alone, and
// is sound only if every key has passed [Verifier.PopVerify].
func (v Verifier) FastAggregateVerify(ctx context.Context, items []FastAggregate) []error {
	return verifyEach(ctx, v, items, func(a FastAggregate) (*pb.CheckRequest, error) {
		if v.Scheme != Pop {
			return nil, errors.New("bls: FastAggregateVerify needs the scheme Pop; use AggregateVerify")
		}
		if err := v.checkLengths(a.PublicKeys, a.Signature); err != nil {
			return nil, err
		}
		key, err := pairingd.Sum(a.PublicKeys, nil, a.Signers)
		if err != nil {
			return nil, err
		}
		return v.equation(a.Signature, v.signed("SIG", key, a.Message)), nil
	})
}

// PopVerify is the draft's PopVerify of each item. It is for [Pop] alone.
func (v Verifier) PopVerify(ctx context.Context, items []Possession) []error {
	return verifyEach(ctx, v, items, func(p Possession) (*pb.CheckRequest, error) {
		if v.Scheme != Pop {
			return nil, errors.New("bls: only the scheme Pop has proofs of possession")
		}
		return v.aggregate("POP", [][]byte{p.PublicKey}, [][]byte{p.PublicKey}, p.Proof)
	})
}

// aggregate is the draft's CoreAggregateVerify. The use is SIG or POP, as in the tag.
func (v Verifier) aggregate(use string, keys, messages [][]byte, signature []byte) (*pb.CheckRequest, error) {
	if err := v.checkLengths(keys, signature); err != nil {
		return nil, err
	}
	if len(messages) != len(keys) {
		return nil, invalid("there are %d messages for %d public keys", len(messages), len(keys))
	}
	pairings := make([]*pb.Base, len(keys))
	for i, message := range messages {
		if v.Scheme == Aug {
			message = slices.Concat(keys[i], message)
		}
		pairings[i] = v.signed(use, pairingd.Encoded(keys[i]), message)
	}
	return v.equation(signature, pairings...), nil
}

// equation says that the product of the pairings is e(generator, signature).
func (v Verifier) equation(signature []byte, pairings ...*pb.Base) *pb.CheckRequest {
	check := &pb.CheckRequest{Suite: "bls12-381", Left: pairingd.Factors(pairings...), PublicOperands: true}
	// The identity is a valid aggregate if the keys cancel. Its pairing is 1, and is left out,
	// since to allow the identity would allow it as a key too.
	if signature[0] != 0xc0 || len(bytes.TrimLeft(signature[1:], "\x00")) > 0 {
		check.Right = pairingd.Factors(v.pairing(pairingd.Generator(), pairingd.Encoded(signature)))
	}
	return check
}

// signed returns e(key, H(message)).
func (v Verifier) signed(use string, key *pb.Point, message []byte) *pb.Base {
	group := "G2"
	if v.SignaturesInG1 {
		group = "G1"
	}
	dst := "BLS_" + use + "_BLS12381" + group + "_XMD:SHA-256_SSWU_RO_" + schemeTags[v.Scheme] + "_"
	return v.pairing(pairingd.Fixed(key), pairingd.Hashed(message, dst))
}

var schemeTags = map[Scheme]string{Pop: "POP", Basic: "NUL", Aug: "AUG"}

// pairing takes a point of the keys' group, and one of the signatures'.
func (v Verifier) pairing(key, signature *pb.Point) *pb.Base {
	if v.SignaturesInG1 {
		return pairingd.Pairing(signature, key)
	}
	return pairingd.Pairing(key, signature)
}

func (v Verifier) checkLengths(keys [][]byte, signature []byte) error {
	keySize, signatureSize := 48, 96
	if v.SignaturesInG1 {
		keySize, signatureSize = 96, 48
	}
	if len(keys) == 0 {
		return invalid("there are no public keys")
	}
	if len(signature) != signatureSize {
		return invalid("the signature has %d bytes, but needs %d while SignaturesInG1 is %t",
			len(signature), signatureSize, v.SignaturesInG1)
	}
	for i, key := range keys {
		if len(key) != keySize {
			return invalid("public key %d has %d bytes, not %d", i, len(key), keySize)
		}
	}
	return nil
}

func hasRepeats(messages [][]byte) bool {
	sorted := slices.SortedFunc(slices.Values(messages), bytes.Compare)
	return len(slices.CompactFunc(sorted, bytes.Equal)) < len(messages)
}
