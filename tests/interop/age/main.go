// Checks `pairingctl timelock` against filippo.io/age, in both directions, and the library's reader
// of age files against the vectors of C2SP's CCTV. ROOT is the repository, where //client:pairingctl
// and //tests/interop:open_age are built.
//
//	go run . ROOT HOST:PORT
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"filippo.io/age"
	"filippo.io/age/armor"
)

// The stored chain, its keys, and the round whose beacon is stored.
const (
	chain  = "client/protocols/testdata/timelock.chain.json"
	beacon = "client/protocols/testdata/timelock.beacon.json"
	keys   = "client/protocols/testdata/bf-g2.bls12-381"
	round  = "1000000000"
)

// Around the ends of chunks. The first three also end armor with each amount of padding.
var sizes = []int{0, 1, 2, 65535, 65536, 65537, 131072}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func ctl(input []byte, words ...string) []byte {
	arguments := strings.Fields(strings.Join(words, " "))
	command := exec.Command("bazel-bin/client/pairingctl", append(arguments, "--server", os.Args[2])...)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	return must(command.Output())
}

func fromHex(line []byte) []byte { return must(hex.DecodeString(strings.TrimSpace(string(line)))) }

// An age recipient and identity for the round. `pairingctl ibe` converts the file key.
type tlock struct{ arguments []string }

func (t tlock) Wrap(fileKey []byte) ([]*age.Stanza, error) {
	body := ctl(hex.AppendEncode(nil, fileKey), "ibe wrap --key - --public_key", keys+".public --round", round)
	return []*age.Stanza{{Type: "tlock", Args: t.arguments, Body: fromHex(body)}}, nil
}

func (t tlock) Unwrap(stanzas []*age.Stanza) ([]byte, error) {
	if len(stanzas) != 1 || stanzas[0].Type != "tlock" || !slices.Equal(stanzas[0].Args, t.arguments) {
		return nil, age.ErrIncorrectIdentity
	}
	key := ctl(nil, "ibe extract --out - --master_key", keys+".master --round", round)
	return fromHex(ctl(key, "ibe unwrap --private_key - --wrapped", hex.EncodeToString(stanzas[0].Body))), nil
}

func ageOpensOurs(t tlock, message []byte, armored bool) bool {
	encrypt := "timelock encrypt --chain " + chain + " --round " + round
	var file io.Reader
	if armored {
		file = armor.NewReader(bytes.NewReader(ctl(message, encrypt, "--armor")))
	} else {
		file = bytes.NewReader(ctl(message, encrypt))
	}
	return bytes.Equal(must(io.ReadAll(must(age.Decrypt(file, t)))), message)
}

// The file has other recipients before and after ours.
func weOpenAges(t tlock, message []byte, armored bool) bool {
	var file bytes.Buffer
	var sink io.Writer = &file
	wrapper := armor.NewWriter(&file)
	if armored {
		sink = wrapper
	}
	other := must(age.GenerateX25519Identity()).Recipient()
	writer := must(age.Encrypt(sink, other, t, other))
	must(writer.Write(message))
	check(writer.Close())
	if armored {
		check(wrapper.Close())
	}
	return bytes.Equal(ctl(file.Bytes(), "timelock decrypt --chain", chain, "--beacon", beacon), message)
}

func exchangeFiles() {
	var info struct{ Hash string }
	check(json.Unmarshal(must(os.ReadFile(chain)), &info))
	t := tlock{[]string{round, info.Hash}}
	for _, size := range sizes {
		message := make([]byte, size)
		rand.Read(message)
		for _, armored := range []bool{false, true} {
			if !ageOpensOurs(t, message, armored) || !weOpenAges(t, message, armored) {
				log.Fatalf("a message of %d bytes has changed; armored: %t", size, armored)
			}
		}
	}
	fmt.Println(2*len(sizes), "files open each way")
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: age ROOT HOST:PORT")
	}
	check(os.Chdir(os.Args[1]))
	exchangeFiles()
	runVectors()
}
