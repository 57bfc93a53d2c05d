package timelock

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pairingd/pb"
)

// A scheme says where a chain's points lie. Its beacons are in the other group than its key.
type scheme struct {
	keyGroup pb.Group
	keySize  int
	dst      string
}

const (
	g1DST = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
	g2DST = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
)

var schemes = map[string]scheme{
	"bls-unchained-g1-rfc9380": {pb.Group_GROUP_G2, 96, g1DST},
	"bls-unchained-on-g1":      {pb.Group_GROUP_G2, 96, g2DST}, // Although it hashes to G1.
	"pedersen-bls-unchained":   {pb.Group_GROUP_G1, 48, g2DST},
}

// A Chain is a drand network, which publishes a [Beacon] for each round, one period apart.
type Chain struct {
	scheme
	key  []byte
	hash string
	// In seconds.
	genesis, period uint32
}

// ParseChain reads a chain's /info document, and checks its hash. It refuses a chained scheme, whose
// rounds sign a message that nobody knows beforehand.
func ParseChain(document []byte) (*Chain, error) {
	var info struct {
		PublicKey hexBytes `json:"public_key"`
		Period    uint32   `json:"period"`
		Genesis   uint32   `json:"genesis_time"`
		Hash      hexBytes `json:"hash"`
		GroupHash hexBytes `json:"groupHash"`
		SchemeID  string   `json:"schemeID"`
		Metadata  struct {
			BeaconID string `json:"beaconID"`
		} `json:"metadata"`
		// Version 2 of drand's HTTP API has these in place of the last four.
		ChainHash   hexBytes `json:"chain_hash"`
		GenesisSeed hexBytes `json:"genesis_seed"`
		Scheme      string   `json:"scheme"`
		BeaconID    string   `json:"beacon_id"`
	}
	if err := json.Unmarshal(withoutBOM(document), &info); err != nil {
		return nil, fmt.Errorf("timelock: chain: %w", err)
	}
	if info.GenesisSeed != nil {
		info.Hash, info.GroupHash = info.ChainHash, info.GenesisSeed
		info.SchemeID, info.Metadata.BeaconID = info.Scheme, info.BeaconID
	}
	if info.Period == 0 || info.Hash == nil {
		return nil, errors.New("timelock: chain: needs a period and a hash, as its /info document has")
	}
	s, ok := schemes[info.SchemeID]
	if !ok {
		return nil, fmt.Errorf("timelock: chain: the scheme %.40q has no timelock encryption, "+
			"which needs an unchained one on bls12-381", info.SchemeID)
	}
	if len(info.PublicKey) != s.keySize {
		return nil, fmt.Errorf("timelock: chain: public_key has %d bytes, but its scheme's has %d",
			len(info.PublicKey), s.keySize)
	}
	hash := sha256.New()
	hash.Write(binary.BigEndian.AppendUint32(nil, info.Period))
	hash.Write(binary.BigEndian.AppendUint64(nil, uint64(info.Genesis)))
	hash.Write(info.PublicKey)
	hash.Write(info.GroupHash)
	if info.Metadata.BeaconID != "default" {
		hash.Write([]byte(info.Metadata.BeaconID))
	}
	if !bytes.Equal(hash.Sum(nil), info.Hash) {
		return nil, errors.New("timelock: chain: hash is not that of the other fields")
	}
	return &Chain{s, info.PublicKey, hex.EncodeToString(info.Hash), info.Genesis, info.Period}, nil
}

// Hash returns the chain's hash in hex. Compare it with one that you trust: whoever supplies the
// document chooses the key.
func (c *Chain) Hash() string { return c.hash }

// RoundAt returns the first round that is due at t or later, so that a file opens no sooner.
func (c *Chain) RoundAt(t time.Time) (uint64, error) {
	if t.Before(c.Due(1)) {
		return 0, fmt.Errorf("timelock: %s is before the chain began", t.Format(time.RFC3339))
	}
	// A fraction of a second counts as a whole one.
	seconds := t.Add(time.Second-1).Unix() - int64(c.genesis)
	period := uint64(c.period)
	return 1 + (uint64(seconds)+period-1)/period, nil
}

// Due returns when a round's beacon is published. A round past the year 9999 is due at its end.
func (c *Chain) Due(round uint64) time.Time {
	const last = 253402300799
	periods := min(max(round, 1)-1, last/uint64(c.period)+1)
	return time.Unix(int64(min(uint64(c.genesis)+periods*uint64(c.period), last)), 0).UTC()
}

// A Beacon is a chain's signature of a round, and the private key of that round's files.
type Beacon struct {
	Round     uint64
	Signature []byte
}

// ParseBeacon reads a beacon's JSON, as drand serves it. [NewIdentity] verifies the result.
func ParseBeacon(document []byte) (Beacon, error) {
	var beacon struct {
		Round     uint64   `json:"round"`
		Signature hexBytes `json:"signature"`
	}
	if err := json.Unmarshal(withoutBOM(document), &beacon); err != nil {
		return Beacon{}, fmt.Errorf("timelock: beacon: %w", err)
	}
	if beacon.Round == 0 || len(beacon.Signature) == 0 {
		return Beacon{}, errors.New("timelock: beacon: needs a round and a signature")
	}
	return Beacon{beacon.Round, beacon.Signature}, nil
}

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

// withoutBOM decodes text that begins with a byte order mark, and leaves other data as it is.
func withoutBOM(data []byte) []byte {
	// The decoders replace what they cannot read, and never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}
