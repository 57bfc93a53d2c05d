// Prints, as JSON, signatures of all six BLS ciphersuites that blst made, good and spoiled, each with
// blst's verdict. It is a program of its own so that the tests, and gRPC with them, need no cgo.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"slices"

	blst "github.com/supranational/blst/bindings/go"
)

type testCase struct {
	Name string
	// One of the draft's functions.
	Function       string
	Scheme         string
	SignaturesInG1 bool
	Keys, Messages [][]byte
	Signature      []byte
	Valid          bool
}

// point is blst's P1Affine or P2Affine.
type point[P any] interface {
	*P
	From(*blst.SecretKey) *P
	Compress() []byte
	Uncompress([]byte) *P
}

// signature is the point that verifies under keys of type K.
type signature[S, K any] interface {
	point[S]
	Sign(sk *blst.SecretKey, message, dst []byte, options ...any) *S
	AggregateVerifyCompressed(signature []byte, check bool, keys [][]byte, checkKeys bool,
		messages []blst.Message, dst []byte, options ...bool) bool
	FastAggregateVerify(check bool, keys []*K, message blst.Message, dst []byte, options ...any) bool
}

type aggregate[A, S any] interface {
	*A
	AggregateCompressed([][]byte, bool) bool
	ToAffine() *S
}

func cases[K, S, A any, PK point[K], PS signature[S, K], PA aggregate[A, S]](group, scheme string) []testCase {
	dst := func(use string) []byte {
		return []byte("BLS_" + use + "_BLS12381" + group + "_XMD:SHA-256_SSWU_RO_" + scheme + "_")
	}
	var secrets []*blst.SecretKey
	var keys [][]byte
	for i := range byte(3) {
		secrets = append(secrets, blst.KeyGen(bytes.Repeat([]byte{i}, 32)))
		keys = append(keys, PK(PK(new(K)).From(secrets[i])).Compress())
	}
	// sign returns the aggregate in which key i signs message i.
	sign := func(use string, messages ...[]byte) []byte {
		var signatures [][]byte
		for i, message := range messages {
			var prefix []byte
			if scheme == "AUG" {
				prefix = keys[i]
			}
			signatures = append(signatures, PS(PS(new(S)).Sign(secrets[i], message, dst(use), prefix)).Compress())
		}
		sum := PA(new(A))
		sum.AggregateCompressed(signatures, true)
		return PS(sum.ToAffine()).Compress()
	}
	verify := func(function string, keys, messages [][]byte, signature []byte) bool {
		var s PS
		switch function {
		case "PopVerify":
			return s.AggregateVerifyCompressed(signature, true, keys, true, keys, dst("POP"))
		case "FastAggregateVerify":
			// The function leaves the validation of the keys to its caller.
			var points []*K
			for _, key := range keys {
				p := PK(new(K)).Uncompress(key)
				if p == nil || !any(p).(interface{ KeyValidate() bool }).KeyValidate() {
					return false
				}
				points = append(points, p)
			}
			s = PS(new(S)).Uncompress(signature)
			return s != nil && s.FastAggregateVerify(true, points, messages[0], dst("SIG"))
		}
		return (scheme != "NUL" || blst.Uniq(messages)) &&
			s.AggregateVerifyCompressed(signature, true, keys, true, messages, dst("SIG"), true, scheme == "AUG")
	}

	var all []testCase
	add := func(function, name string, keys, messages [][]byte, signature []byte) {
		valid := verify(function, keys, messages, signature)
		all = append(all, testCase{name, function, scheme, group == "G1", keys, messages, signature, valid})
	}
	// spoil adds a case, and then that case with each fault.
	spoil := func(function string, keys, messages [][]byte, signature []byte) {
		last := len(keys) - 1
		withKey := func(key []byte) [][]byte { return append(slices.Clone(keys[:last]), key) }
		add(function, "as signed", keys, messages, signature)
		add(function, "another message", keys, append([][]byte{[]byte("?")}, messages[1:]...), signature)
		add(function, "negated signature", keys, messages, flip(signature, 0, 0x20))
		add(function, "altered signature", keys, messages, flip(signature, 40, 1))
		add(function, "short signature", keys, messages, signature[1:])
		add(function, "identity signature", keys, messages, identity(signature))
		add(function, "negated key", withKey(flip(keys[last], 0, 0x20)), messages, signature)
		add(function, "altered key", withKey(flip(keys[last], 40, 1)), messages, signature)
		add(function, "identity key and signature", withKey(identity(keys[last])), messages, identity(signature))
	}
	a, b, empty := []byte("a"), []byte("b"), []byte{}
	opposite := [][]byte{keys[0], flip(keys[0], 0, 0x20)}
	withIdentity := [][]byte{keys[0], identity(keys[0])}
	spoil("Verify", keys[:1], [][]byte{a}, sign("SIG", a))
	add("Verify", "empty message", keys[:1], [][]byte{empty}, sign("SIG", empty))
	spoil("AggregateVerify", keys, [][]byte{a, b, empty}, sign("SIG", a, b, empty))
	add("AggregateVerify", "repeated message", keys, [][]byte{a, b, a}, sign("SIG", a, b, a))
	add("AggregateVerify", "keys that cancel", opposite, [][]byte{a, a}, identity(sign("SIG", a)))
	add("AggregateVerify", "extra identity key", withIdentity, [][]byte{a, b}, sign("SIG", a))
	if scheme == "POP" {
		spoil("FastAggregateVerify", keys, [][]byte{a}, sign("SIG", a, a, a))
		add("FastAggregateVerify", "keys that cancel", opposite, [][]byte{a}, identity(sign("SIG", a)))
		add("FastAggregateVerify", "extra identity key", withIdentity, [][]byte{a}, sign("SIG", a))
		spoil("PopVerify", keys[:1], keys[:1], sign("POP", keys[0]))
		add("PopVerify", "signature for a proof", keys[:1], keys[:1], sign("SIG", keys[0]))
	}
	return all
}

func flip(point []byte, index int, bit byte) []byte {
	point = slices.Clone(point)
	point[index] ^= bit
	return point
}

// identity returns that of the point's group.
func identity(point []byte) []byte { return flip(make([]byte, len(point)), 0, 0xc0) }

func main() {
	var all []testCase
	for _, scheme := range []string{"POP", "NUL", "AUG"} {
		all = append(all, cases[blst.P1Affine, blst.P2Affine, blst.P2Aggregate]("G2", scheme)...)
		all = append(all, cases[blst.P2Affine, blst.P1Affine, blst.P1Aggregate]("G1", scheme)...)
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		log.Fatal(err)
	}
}
