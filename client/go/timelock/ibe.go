package timelock

// Boneh and Franklin's FullIdent, with drand's hashes. With T the chain's key, Q the round's point,
// σ random and k = H3(σ, key), a wrap is U = kP, V = σ ⊕ H2(e(T, Q)^k) and W = key ⊕ H4(σ). The
// beacon d gives e(U, d) = e(T, Q)^k.

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
	"slices"

	"pairingd"
	"pairingd/pb"
)

const (
	suite = "bls12-381"
	// The length of an age file key, and so of σ, V and W.
	fileKeySize = 16
)

// The group order, least significant word first.
var order = [4]uint64{0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48}

// points orders a point of the key's group and one of the beacons' as a pairing takes them.
func (c *Chain) points(key, beacon *pb.Point) (g1, g2 *pb.Point) {
	if c.keyGroup == pb.Group_GROUP_G1 {
		return key, beacon
	}
	return beacon, key
}

// base returns e(T, Q), which is public, so that the server caches it.
func (c *Chain) base(round uint64) *pb.Base {
	identity := sha256.Sum256(binary.BigEndian.AppendUint64(nil, round))
	return pairingd.Pairing(c.points(
		pairingd.Fixed(pairingd.Encoded(c.key)), pairingd.Fixed(pairingd.Hashed(identity[:], c.dst))))
}

// u returns the operation that computes U.
func (c *Chain) u(k []byte) *pb.Operation {
	return pairingd.Operation(&pb.MultiplyRequest{
		Suite: suite, Group: c.keyGroup, Terms: []*pb.Term{pairingd.Multiple(pairingd.Generator(), k)}})
}

// mask returns data ⊕ H2(secret) or data ⊕ H4(secret), as the tag says.
func mask(data []byte, tag string, secret []byte) []byte {
	digest := sha256.Sum256(slices.Concat([]byte(tag), secret))
	masked := make([]byte, len(data))
	subtle.XORBytes(masked, data, digest[:])
	return masked
}

// exponent is H3, by drand's rejection sampling. Nine candidates in ten are below the order, and
// the time shows only how many were rejected.
func exponent(sigma, fileKey []byte) []byte {
	digest := sha256.Sum256(slices.Concat([]byte("IBE-H3"), sigma, fileKey))
	for i := uint16(1); ; i++ {
		k := sha256.Sum256(append(binary.LittleEndian.AppendUint16(nil, i), digest[:]...))
		k[0] >>= 1 // drand shifts where others would mask.
		var borrow uint64
		for j, word := range order {
			_, borrow = bits.Sub64(binary.BigEndian.Uint64(k[24-8*j:]), word, borrow)
		}
		if borrow == 1 {
			return k[:]
		}
	}
}
