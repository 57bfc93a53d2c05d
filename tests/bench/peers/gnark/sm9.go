// SM9 by gmsm. The operands are a master key's DER, and lists of identities, messages and
// signatures. Signatures and wraps are random, so the result says whether gmsm accepts them all.

package main

import (
	"bytes"
	"crypto/rand"
	"log"
	"slices"

	"github.com/emmansun/gmsm/sm9"
)

const (
	signHid        = 1
	encryptHid     = 3
	sm9InputBytes  = 32
	signatureBytes = 104
	wrappedBytes   = 32
)

func sm9Master[K any, P interface {
	*K
	UnmarshalASN1([]byte) error
}](der []byte) P {
	master := P(new(K))
	if err := master.UnmarshalASN1(der); err != nil {
		log.Fatal(err)
	}
	return master
}

func split(list []byte, size int) [][]byte { return slices.Collect(slices.Chunk(list, size)) }

// listJob times `do` on each index below count, and afterwards asks whether each one `holds`.
// The master key keeps its table of powers from the first, untimed pass.
func listJob(count int, do func(i int), holds func(i int) bool) (func(int), func(int) []byte) {
	return func(int) {
			for i := range count {
				do(i)
			}
		}, func(int) []byte {
			all := true
			for i := range count {
				all = all && holds(i)
			}
			return verdict(all)
		}
}

// Operands: master, signer, messages.
func sm9Sign(items []item) (func(int), func(int) []byte) {
	master := sm9Master[sm9.SignMasterPrivateKey](items[0][0])
	signer, messages := items[0][1], split(items[0][2], sm9InputBytes)
	key := must(master.GenerateUserKey(signer, signHid))
	signatures := make([][]byte, len(messages))
	return listJob(len(messages),
		func(i int) { signatures[i] = must(sm9.SignASN1(rand.Reader, key, messages[i])) },
		func(i int) bool { return master.Public().Verify(signer, signHid, messages[i], signatures[i]) })
}

// Operands: master, signers, messages, signatures.
func sm9Verify(items []item) (func(int), func(int) []byte) {
	public := sm9Master[sm9.SignMasterPrivateKey](items[0][0]).Public()
	signers, messages := split(items[0][1], sm9InputBytes), split(items[0][2], sm9InputBytes)
	signatures := split(items[0][3], signatureBytes)
	valid := make([]bool, len(signers))
	return listJob(len(signers),
		func(i int) { valid[i] = public.Verify(signers[i], signHid, messages[i], signatures[i]) },
		func(i int) bool { return valid[i] })
}

// Operands: master, recipients.
func sm9Wrap(items []item) (func(int), func(int) []byte) {
	master := sm9Master[sm9.EncryptMasterPrivateKey](items[0][0])
	recipients := split(items[0][1], sm9InputBytes)
	keys, wraps := make([][]byte, len(recipients)), make([][]byte, len(recipients))
	return listJob(len(recipients),
		func(i int) {
			// A failure leaves a wrap that does not unwrap.
			keys[i], wraps[i], _ = master.Public().WrapKey(rand.Reader, recipients[i], encryptHid, wrappedBytes)
		},
		func(i int) bool {
			key := must(master.GenerateUserKey(recipients[i], encryptHid))
			return bytes.Equal(must(key.UnwrapKey(recipients[i], wraps[i], wrappedBytes)), keys[i])
		})
}
