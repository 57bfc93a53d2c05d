package timelock

// Lists of whole files. age handles one file at a time, and asks for its wrap or its key midway.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"filippo.io/age"
	"filippo.io/age/armor"
)

// errStop ends age's work on a file.
var errStop = errors.New("timelock: stopped")

type recipientFunc func(fileKey []byte) ([]*age.Stanza, error)

func (f recipientFunc) Wrap(fileKey []byte) ([]*age.Stanza, error) { return f(fileKey) }

type identityFunc func([]*age.Stanza) ([]byte, error)

func (f identityFunc) Unwrap(stanzas []*age.Stanza) ([]byte, error) { return f(stanzas) }

// EncryptAll returns a binary age file for each plaintext, from one batch.
func (r *Recipient) EncryptAll(ctx context.Context, plaintexts [][]byte) ([][]byte, error) {
	n := len(plaintexts)
	files, fileKeys, errs := make([][]byte, n), make([][]byte, n), make([]error, n)
	var stanzas []*age.Stanza
	// Each encryption is a coroutine, which yields the key that age chose and waits for its stanza.
	resume := make([]func() ([]byte, bool), n)
	for i, plaintext := range plaintexts {
		next, stop := iter.Pull(func(yield func([]byte) bool) {
			files[i], errs[i] = encrypt(plaintext, recipientFunc(func(fileKey []byte) ([]*age.Stanza, error) {
				if !yield(fileKey) {
					return nil, errStop
				}
				return stanzas[i : i+1], nil
			}))
		})
		defer stop()
		resume[i] = next
		fileKeys[i], _ = next()
	}
	stanzas, err := r.WrapAll(ctx, fileKeys)
	if err != nil {
		return nil, err
	}
	for _, next := range resume {
		next()
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return files, nil
}

// DecryptAll returns for each file, binary or armoured, its whole plaintext or its error, from two
// batches. A bad file affects no other.
func (id *Identity) DecryptAll(ctx context.Context, files [][]byte) ([][]byte, []error) {
	plaintexts, errs := make([][]byte, len(files)), make([]error, len(files))
	headers := make([][]*age.Stanza, len(files))
	for i, file := range files {
		headers[i], errs[i] = header(file)
	}
	fileKeys, keyErrs := id.UnwrapAll(ctx, headers)
	for i, file := range files {
		if errs[i] = cmp.Or(errs[i], keyErrs[i]); errs[i] == nil {
			plaintexts[i], errs[i] = decrypt(file, age.NewInjectedFileKeyIdentity(fileKeys[i]))
		}
	}
	return plaintexts, errs
}

// RoundOf returns the earliest round whose beacon opens a file, binary or armoured. It makes no call.
func (c *Chain) RoundOf(file []byte) (uint64, error) {
	stanzas, err := header(file)
	if err != nil {
		return 0, err
	}
	return c.firstRound(stanzas)
}

func encrypt(plaintext []byte, recipient age.Recipient) ([]byte, error) {
	file, err := age.EncryptReader(bytes.NewReader(plaintext), recipient)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

// decrypt returns no part of a plaintext whose end is damaged.
func decrypt(file []byte, identity age.Identity) ([]byte, error) {
	source := io.Reader(bytes.NewReader(file))
	if text := bytes.TrimSpace(withoutBOM(file)); bytes.HasPrefix(text, []byte(armor.Header)) {
		source = armor.NewReader(bytes.NewReader(text))
	}
	payload, err := age.Decrypt(source, identity)
	if err != nil {
		return nil, err
	}
	plaintext, err := io.ReadAll(payload)
	if err != nil {
		return nil, err
	}
	return plaintext, nil
}

// header returns a file's stanzas, which age shows only to an identity.
func header(file []byte) (stanzas []*age.Stanza, err error) {
	_, err = decrypt(file, identityFunc(func(s []*age.Stanza) ([]byte, error) {
		stanzas = s
		return nil, errStop
	}))
	if errors.Is(err, errStop) {
		return stanzas, nil
	}
	return nil, err
}
