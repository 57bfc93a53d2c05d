package timelock

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"filippo.io/age"

	"pairingd"
	"pairingd/pb"
)

// ErrDamaged means that a stanza names the identity's chain and round, but is not a wrap to them.
var ErrDamaged = errors.New("timelock: the tlock stanza is damaged")

// A RoundError says that a file needs the beacon of another round. It wraps
// [age.ErrIncorrectIdentity], so age goes on to its next identity.
type RoundError struct {
	Round uint64
	Due   time.Time
}

func (e *RoundError) Error() string {
	return fmt.Sprintf("timelock: the file needs the beacon of round %d, due at %s",
		e.Round, e.Due.Format(time.RFC3339))
}

func (e *RoundError) Unwrap() error { return age.ErrIncorrectIdentity }

// An Identity is an [age.Identity] that opens the files of one round. It is safe for concurrent use.
type Identity struct {
	client *pairingd.Client
	chain  *Chain
	round  uint64
	beacon *pb.Point
}

// NewIdentity verifies the beacon, in one call, so that no file is later blamed for a wrong one.
func NewIdentity(ctx context.Context, client *pairingd.Client, chain *Chain, beacon Beacon) (*Identity, error) {
	d := pairingd.Fixed(pairingd.Encoded(slices.Clone(beacon.Signature)))
	valid, err := client.Check(ctx, &pb.CheckRequest{
		Suite:          suite,
		Left:           pairingd.Factors(chain.base(beacon.Round)),
		Right:          pairingd.Factors(pairingd.Pairing(chain.points(pairingd.Generator(), d))),
		PublicOperands: true,
	})
	// A malformed signature is merely a wrong one.
	if e, ok := errors.AsType[*pairingd.Error](err); ok && !strings.HasPrefix(e.Field, "right[") {
		return nil, fmt.Errorf("timelock: cannot verify the beacon under the chain's public_key: %w", err)
	}
	if !valid {
		return nil, fmt.Errorf("timelock: the beacon is not this chain's signature of round %d", beacon.Round)
	}
	return &Identity{client, chain, beacon.Round, d}, nil
}

// Unwrap implements [age.Identity], within the client's timeout for each of its two round trips.
func (id *Identity) Unwrap(stanzas []*age.Stanza) ([]byte, error) {
	fileKeys, errs := id.UnwrapAll(context.Background(), [][]*age.Stanza{stanzas})
	return fileKeys[0], errs[0]
}

// UnwrapAll takes the stanzas of each file's header, and returns for each its file key or its error,
// from two batches. A bad header affects no other.
func (id *Identity) UnwrapAll(ctx context.Context, headers [][]*age.Stanza) ([][]byte, []error) {
	fileKeys, errs := make([][]byte, len(headers)), make([]error, len(headers))
	wraps := make([]wrap, len(headers))
	for i, stanzas := range headers {
		wraps[i], errs[i] = id.find(stanzas)
	}
	values := id.batch(ctx, errs, func(i int) *pb.Operation {
		g1, g2 := id.chain.points(pairingd.Encoded(wraps[i].u), id.beacon)
		return pairingd.Operation(&pb.PairRequest{Suite: suite, G1: g1, G2: g2, Encoding: pb.Encoding_ENCODING_GNARK})
	})
	// A key is released only if wrapping it again gives the same U.
	points := id.batch(ctx, errs, func(i int) *pb.Operation {
		sigma := mask(wraps[i].v, "IBE-H2", values[i].GetPair().Value)
		fileKeys[i] = mask(wraps[i].w, "IBE-H4", sigma)
		return id.chain.u(exponent(sigma, fileKeys[i]))
	})
	for i := range headers {
		if errs[i] == nil && subtle.ConstantTimeCompare(points[i].GetMultiply().Point, wraps[i].u) != 1 {
			errs[i] = ErrDamaged
		}
		if errs[i] != nil {
			fileKeys[i] = nil
		}
	}
	return fileKeys, errs
}

// batch runs an operation for each index that has no error yet, and records the new errors.
func (id *Identity) batch(ctx context.Context, errs []error, operation func(int) *pb.Operation) []*pb.Result {
	var operations []*pb.Operation
	var owners []int
	for i, err := range errs {
		if err == nil {
			operations, owners = append(operations, operation(i)), append(owners, i)
		}
	}
	results := make([]*pb.Result, len(errs))
	answered, err := id.client.Batch(ctx, operations...)
	for j, i := range owners {
		if errs[i] = err; err == nil {
			results[i], errs[i] = answered[j], pairingd.ResultError(answered[j])
		}
		// The beacon is verified, so a point at fault is U.
		if e, ok := errors.AsType[*pairingd.Error](errs[i]); ok && (e.Field == "g1" || e.Field == "g2") {
			errs[i] = fmt.Errorf("%w: its point is refused (%s)", ErrDamaged, e.Reason)
		}
	}
	return results
}

type wrap struct{ u, v, w []byte }

// find returns the wrap in the first stanza for the identity's chain and round.
func (id *Identity) find(stanzas []*age.Stanza) (wrap, error) {
	for round, body := range id.chain.locks(stanzas) {
		if round != id.round {
			continue
		}
		n := id.chain.keySize
		if len(body) != n+2*fileKeySize {
			return wrap{}, fmt.Errorf("%w: its body has %d bytes, not %d", ErrDamaged, len(body), n+2*fileKeySize)
		}
		return wrap{body[:n], body[n : n+fileKeySize], body[n+fileKeySize:]}, nil
	}
	round, err := id.chain.firstRound(stanzas)
	if err != nil {
		return wrap{}, err
	}
	return wrap{}, &RoundError{round, id.chain.Due(round)}
}

// locks yields the round and the body of each stanza for this chain.
func (c *Chain) locks(stanzas []*age.Stanza) iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		for _, s := range stanzas {
			if s.Type != stanzaType || len(s.Args) != 2 || s.Args[1] != c.hash {
				continue
			}
			if round, err := strconv.ParseUint(s.Args[0], 10, 64); err == nil && round > 0 && !yield(round, s.Body) {
				return
			}
		}
	}
}

// firstRound returns the earliest round that opens a header.
func (c *Chain) firstRound(stanzas []*age.Stanza) (uint64, error) {
	var rounds []uint64
	for round := range c.locks(stanzas) {
		rounds = append(rounds, round)
	}
	if len(rounds) == 0 {
		return 0, fmt.Errorf("timelock: the file is not locked to the chain %s: %w", c.hash, age.ErrIncorrectIdentity)
	}
	return slices.Min(rounds), nil
}
