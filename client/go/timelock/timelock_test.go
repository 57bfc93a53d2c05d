package timelock_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"filippo.io/age/armor"

	"pairingd"
	. "pairingd/internal/testsupport"
	"pairingd/pb"
	"pairingd/timelock"
)

const (
	quicknetScheme = "bls-unchained-g1-rfc9380"
	genesis        = 1_700_000_000
)

var schemes = []string{quicknetScheme, "pedersen-bls-unchained", "bls-unchained-on-g1"}

// A network is a chain whose secret the test holds. Its period is 3 seconds.
type network struct {
	*timelock.Chain
	t      *testing.T
	client *pairingd.Client
	scheme string
	info   []byte
}

func newNetwork(t *testing.T, client *pairingd.Client, scheme string) network {
	n := network{t: t, client: client, scheme: scheme}
	key := n.timesSecret(scheme == "pedersen-bls-unchained", pairingd.Generator())
	hash := sha256.Sum256(slices.Concat(
		[]byte{0, 0, 0, 3}, binary.BigEndian.AppendUint64(nil, genesis), key, make([]byte, 32), []byte("test")))
	n.info = fmt.Appendf(nil, `{"public_key": "%x", "period": 3, "genesis_time": %d, "hash": "%x",
		"groupHash": "%064x", "schemeID": %q, "metadata": {"beaconID": "test"}}`, key, genesis, hash, 0, scheme)
	n.Chain = Must(timelock.ParseChain(n.info))
	return n
}

func (n network) timesSecret(inG1 bool, point *pb.Point) []byte {
	group := map[bool]pb.Group{true: pb.Group_GROUP_G1, false: pb.Group_GROUP_G2}[inG1]
	return Must(n.client.Multiply(n.t.Context(), &pb.MultiplyRequest{
		Suite: "bls12-381", Group: group, Terms: []*pb.Term{pairingd.Multiple(point, []byte("secret"))}}))
}

func (n network) beacon(round uint64) []byte {
	dst := "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
	if n.scheme == quicknetScheme {
		dst = strings.Replace(dst, "G2", "G1", 1)
	}
	message := sha256.Sum256(binary.BigEndian.AppendUint64(nil, round))
	signature := n.timesSecret(n.scheme != "pedersen-bls-unchained", pairingd.Hashed(message[:], dst))
	return fmt.Appendf(nil, `{"round": %d, "signature": "%x"}`, round, signature)
}

func (n network) recipient(round uint64) *timelock.Recipient {
	return Must(timelock.NewRecipient(n.client, n.Chain, round))
}

func (n network) identity(round uint64) *timelock.Identity {
	return Must(timelock.NewIdentity(n.t.Context(), n.client, n.Chain, Must(timelock.ParseBeacon(n.beacon(round)))))
}

func encrypt(plaintext string, recipients ...age.Recipient) []byte {
	return Must(io.ReadAll(Must(age.EncryptReader(strings.NewReader(plaintext), recipients...))))
}

func armoured(file []byte) []byte {
	var text bytes.Buffer
	writer := armor.NewWriter(&text)
	Must(writer.Write(file))
	writer.Close()
	return text.Bytes()
}

func expectPlaintexts(t *testing.T, id *timelock.Identity, files [][]byte, want ...string) {
	t.Helper()
	got, errs := id.DecryptAll(t.Context(), files)
	for i := range want {
		if errs[i] != nil || string(got[i]) != want[i] {
			t.Errorf("file %d: got %.40q, %v; want %.40q", i, got[i], errs[i], want[i])
		}
	}
}

func TestPublishedFilesOpen(t *testing.T) {
	chains := map[string]*timelock.Chain{}
	for _, info := range Public[[]json.RawMessage](t, "drand-chains.json") {
		chain := Must(timelock.ParseChain(info))
		chains[chain.Hash()] = chain
	}
	client, _ := Start(t).Client(t)
	for _, v := range Public[[]json.RawMessage](t, "tlock.json") {
		published := Parse[struct {
			Chain     string `json:"chain_hash"`
			File      string `json:"age_file"`
			Plaintext string
		}](v)
		chain, beacon := chains[published.Chain], Must(timelock.ParseBeacon(v))
		if round, err := chain.RoundOf([]byte(published.File)); round != beacon.Round {
			t.Errorf("got round %d, %v", round, err)
		}
		id := Must(timelock.NewIdentity(t.Context(), client, chain, beacon))
		ours := encrypt("ours", Must(timelock.NewRecipient(client, chain, beacon.Round)))
		expectPlaintexts(t, id, [][]byte{[]byte(published.File), ours}, published.Plaintext, "ours")
	}
}

func TestFilesPassToAndFromPairingctl(t *testing.T) {
	server := Start(t)
	client, _ := server.Client(t)
	t.Setenv("PAIRINGD_SERVER", server.Address)
	folder := t.TempDir()
	save := func(name string, data []byte) string {
		path := filepath.Join(folder, name)
		return Must(path, os.WriteFile(path, data, 0o600))
	}
	for _, scheme := range schemes {
		n := newNetwork(t, client, scheme)
		// Within a round, so that both programs must round the time alike.
		at := time.Unix(4_000_000_001, 0).UTC()
		round := Must(n.RoundAt(at))
		chain, beacon := save("chain", n.info), save("beacon", n.beacon(round))
		// The last is two whole chunks of age's payload.
		for _, plaintext := range []string{"", "bid", strings.Repeat("x", 128<<10)} {
			theirs := []string{"timelock", "encrypt", "--chain", chain, "--in", save("in", []byte(plaintext))}
			expectPlaintexts(t, n.identity(round), [][]byte{
				Pairingctl(t, append(theirs, "--round", fmt.Sprint(round))...),
				Pairingctl(t, append(theirs, "--at", at.Format(time.RFC3339), "--armor")...),
			}, plaintext, plaintext)

			listed := Must(n.recipient(round).EncryptAll(t.Context(), [][]byte{nil, []byte(plaintext)}))[1]
			shared := encrypt(plaintext, Must(age.GenerateX25519Identity()).Recipient(), n.recipient(round))
			for _, ours := range [][]byte{listed, armoured(shared)} {
				got := Pairingctl(t, "timelock", "decrypt", "--chain", chain, "--beacon", beacon, "--in", save("in", ours))
				if string(got) != plaintext {
					t.Errorf("%s: got %.40q; want %.40q", scheme, got, plaintext)
				}
			}
		}
	}
}

func TestListsTakeOneAndTwoMessages(t *testing.T) {
	client, batches := Start(t).Client(t)
	small, _ := Start(t, "--max_items=16").Client(t)
	for _, client := range []*pairingd.Client{client, small} {
		n := newNetwork(t, client, quicknetScheme)
		// Enough that some need a second candidate for their exponent.
		var bids []string
		var plaintexts [][]byte
		for i := range 100 {
			bids, plaintexts = append(bids, fmt.Sprint(i)), append(plaintexts, fmt.Append(nil, i))
		}
		expectPlaintexts(t, n.identity(7), Must(n.recipient(7).EncryptAll(t.Context(), plaintexts)), bids...)
	}
	if batches.Load() != 3 {
		t.Errorf("took %d messages", batches.Load())
	}
}

func TestAgeChoosesAmongRounds(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	file := encrypt("bid", newNetwork(t, client, schemes[1]).recipient(2), n.recipient(9), n.recipient(5))
	if got := Must(io.ReadAll(Must(age.Decrypt(bytes.NewReader(file), n.identity(2), n.identity(5))))); string(got) != "bid" {
		t.Errorf("got %q", got)
	}
	_, err := age.Decrypt(bytes.NewReader(file), n.identity(2))
	if e, ok := errors.AsType[*timelock.RoundError](err); !ok || e.Round != 5 || e.Due.Unix() != genesis+12 {
		t.Errorf("got %v", err)
	}
}

func TestBadStanzaHarmsNoOther(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	fileKey := []byte("sixteen byte key")
	good := Must(n.recipient(7).Wrap(fileKey))[0]
	with := func(body []byte, args ...string) []*age.Stanza {
		return []*age.Stanza{{Type: "tlock", Args: args, Body: body}}
	}
	flipped := func(index int) []*age.Stanza {
		body := slices.Clone(good.Body)
		body[index] ^= 0x20
		return with(body, good.Args...)
	}
	damaged := [][]*age.Stanza{flipped(0), flipped(50), flipped(96), flipped(127),
		with(good.Body[1:], good.Args...), with(nil, good.Args...),
		with(slices.Concat([]byte{0xc0}, make([]byte, 127)), good.Args...),
		with(Must(n.recipient(8).Wrap(fileKey))[0].Body, good.Args...)}
	foreign := [][]*age.Stanza{nil, with(good.Body), with(good.Body, "7", "00"), with(good.Body, "x", n.Hash())}
	keys, errs := n.identity(7).UnwrapAll(t.Context(), slices.Concat(damaged, foreign, [][]*age.Stanza{{good}}))
	want := slices.Concat(slices.Repeat([]error{timelock.ErrDamaged}, len(damaged)),
		slices.Repeat([]error{age.ErrIncorrectIdentity}, len(foreign)))
	for i := range want {
		// The server's advice to allow the identity is not for this package's callers.
		if keys[i] != nil || !errors.Is(errs[i], want[i]) || strings.Contains(errs[i].Error(), "allow") {
			t.Errorf("%d: got %x, %v", i, keys[i], errs[i])
		}
	}
	if last := len(want); errs[last] != nil || !bytes.Equal(keys[last], fileKey) {
		t.Errorf("got %x, %v", keys[last], errs[last])
	}
}

func TestBadFileGivesNoPlaintext(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	file := encrypt(strings.Repeat("x", 100<<10), n.recipient(7))
	otherHeader := bytes.Replace(file, []byte("\n---"), []byte("\n-> extra\n\n---"), 1)
	got, errs := n.identity(7).DecryptAll(t.Context(),
		[][]byte{file, file[:len(file)-1], file[:60], otherHeader, nil, []byte("bid")})
	for i, err := range errs {
		if (err == nil) != (i == 0) || (got[i] != nil) != (i == 0) {
			t.Errorf("%d: got %d bytes, %v", i, len(got[i]), err)
		}
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	for _, save := range []func([]byte) []byte{
		func(text []byte) []byte {
			return slices.Concat([]byte("\uFEFF\r\n"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
		},
		func(text []byte) []byte { // UTF-16, as PowerShell writes it.
			return slices.Concat([]byte{0xff, 0xfe}, bytes.Join(bytes.Split(text, nil), []byte{0}), []byte{0})
		},
	} {
		chain, beacon := Must(timelock.ParseChain(save(n.info))), Must(timelock.ParseBeacon(save(n.beacon(7))))
		id := Must(timelock.NewIdentity(t.Context(), client, chain, beacon))
		expectPlaintexts(t, id, [][]byte{save(armoured(encrypt("bid", n.recipient(7))))}, "bid")
	}
}

func TestChainOfDrandsSecondAPI(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	info := strings.NewReplacer(`"hash"`, `"chain_hash"`, "groupHash", "genesis_seed", "schemeID", "scheme",
		`"metadata": {"beaconID": "test"}`, `"beacon_id": "test"`).Replace(string(n.info))
	if chain, err := timelock.ParseChain([]byte(info)); err != nil || !reflect.DeepEqual(chain, n.Chain) {
		t.Errorf("got %v, %v", chain, err)
	}
}

func TestBadArguments(t *testing.T) {
	server := Start(t)
	client, _ := server.Client(t)
	n := newNetwork(t, client, quicknetScheme)
	expect := func(cause string) func(any, error) {
		return func(_ any, err error) {
			if !strings.Contains(fmt.Sprint(err), cause) {
				t.Errorf("got %v; want %q", err, cause)
			}
		}
	}
	edited := func(from, to string) []byte { return bytes.Replace(n.info, []byte(from), []byte(to), 1) }
	expect("hash is not")(timelock.ParseChain(edited(`"period": 3`, `"period": 30`)))
	expect("hash is not")(timelock.ParseChain(edited(`"test"`, `"default"`)))
	expect("unchained")(timelock.ParseChain(edited(quicknetScheme, "pedersen-bls-chained")))
	expect("public_key has 96")(timelock.ParseChain(edited(quicknetScheme, "pedersen-bls-unchained")))
	expect("needs a period")(timelock.ParseChain(n.beacon(7)))
	expect("needs a round")(timelock.ParseBeacon(n.info))
	expect("before the chain began")(n.RoundAt(time.Time{}))
	expect("start at 1")(timelock.NewRecipient(client, n.Chain, 0))
	expect("has 3 bytes")(n.recipient(7).Wrap([]byte("key")))
	beacon := Must(timelock.ParseBeacon(n.beacon(7)))
	beacon.Round++
	expect("signature of round 8")(timelock.NewIdentity(t.Context(), client, n.Chain, beacon))
	expect("signature of round 7")(timelock.NewIdentity(t.Context(), client, n.Chain, timelock.Beacon{Round: 7}))

	id, file := n.identity(7), encrypt("bid", n.recipient(7))
	server.Stop()
	expect("Unavailable")(n.recipient(7).EncryptAll(t.Context(), make([][]byte, 2)))
	if _, errs := id.DecryptAll(t.Context(), [][]byte{file}); !errors.Is(errs[0], pairingd.ErrUnavailable) {
		t.Errorf("got %v", errs[0])
	}
}

func TestRoundAtIsNeverEarly(t *testing.T) {
	client, _ := Start(t).Client(t)
	n := newNetwork(t, client, quicknetScheme)
	for after, want := range map[time.Duration]uint64{
		0: 1, 1: 2, 3 * time.Second: 2, 3*time.Second + 1: 3, 5 * time.Second: 3} {
		if got := Must(n.RoundAt(time.Unix(genesis, 0).Add(after))); got != want {
			t.Errorf("%v after genesis: got round %d; want %d", after, got, want)
		}
	}
	if first, last := n.Due(1), n.Due(math.MaxUint64); first.Unix() != genesis || last.Year() != 9999 {
		t.Errorf("got %v and %v", first, last)
	}
}
