package mac_test

import (
	"bytes"
	stdhmac "crypto/hmac"
	stdpbkdf2 "crypto/pbkdf2"
	"hash"
	"io"
	"reflect"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func digestOf(h hash.Hash, message []byte) []byte {
	h.Write(message)
	return h.Sum(nil)
}

// keyForms returns a key of HMAC, it with each pad, and the states after those.
func keyForms(t *testing.T, h pair, key []byte) [][]byte {
	forms := [][]byte{key}
	for _, pad := range []byte{0x36, 0x5c} {
		std := h.std()
		block := bytes.Repeat([]byte{pad}, std.BlockSize())
		for i := range key {
			block[i] ^= key[i]
		}
		std.Write(block)
		forms = append(forms, block[:len(key)], testutil.SaveHash(t, std)[4:][:std.Size()])
	}
	return forms
}

func TestNoKeyInDumps(t *testing.T) {
	r := testutil.NewRand(t)
	key, long, message, out := r.Bytes(32), r.Bytes(200), []byte("a public message"), make([]byte, 0, 64)
	for _, h := range pairs {
		if !slices.Contains([]string{"SHA-1", "SHA-256", "wrapped SHA-256", "SHA-512", "SHA3-256"}, h.name) {
			continue
		}
		prk := digestOf(stdhmac.New(h.std, nil), key)
		expanded := digestOf(stdhmac.New(h.std, prk), []byte{1})
		stretched, _ := stdpbkdf2.Key(h.std, string(key), message, 2, len(prk))
		forms, password := keyForms(t, h, key), string(key)
		for name, c := range map[string]struct {
			op      func()
			secrets [][]byte
		}{
			"hash": {func() {
				digestOf(h.ours(), key)
				digestOf(h.ours(), long)
			}, [][]byte{key, long, digestOf(h.std(), key)}},
			"HMAC": {func() {
				mac := hmac.New(h.ours, key)
				digestOf(mac, message)
				mac.Reset()
				mac.Sum(out)
				digestOf(hmac.New(h.ours, long), message)
			}, slices.Concat(forms, keyForms(t, h, digestOf(h.std(), long)), [][]byte{long})},
			"HKDF":   {func() { hkdf.Key(h.ours, key, nil, "", 80) }, append(keyForms(t, h, prk), key, expanded)},
			"PBKDF2": {func() { pbkdf2.Key(h.ours, password, message, 2, len(prk)) }, append(forms, stretched)},
		} {
			t.Run(h.name+"/"+name, func(t *testing.T) {
				testutil.EachKernel(t, func(t *testing.T) { testutil.NoSecretInDumps(t, c.op, c.secrets...) }, h.primitive)
			})
		}
	}
	t.Run("OneCall", func(t *testing.T) {
		testutil.EachKernel(t, func(t *testing.T) {
			testutil.NoSecretInDumps(t, func() { sha256.Sum256(key); sha256.Sum256(long) }, key, long)
		}, backend.SHA256)
	})
	t.Run("SHAKE", func(t *testing.T) {
		testutil.EachKernel(t, func(t *testing.T) {
			testutil.NoSecretInDumps(t, func() {
				s := sha3.NewSHAKE256()
				s.Write(key)
				io.ReadFull(s, out[:64])
				sha3.SumSHAKE128(long, 32)
			}, key, long, sha3.SumSHAKE256(key, 64))
		}, backend.SHA3)
	})
}

func TestSetupClearsItsStack(t *testing.T) {
	r := testutil.NewRand(t)
	key, long := r.Bytes(32), r.Bytes(200)
	for _, h := range pairs {
		if !slices.Contains([]string{"SHA-1", "SHA-256", "wrapped SHA-256", "SHA-512"}, h.name) {
			continue
		}
		prk, hashed := digestOf(stdhmac.New(h.std, long), key), digestOf(h.std(), long)
		secrets := slices.Concat(keyForms(t, h, key), keyForms(t, h, prk), keyForms(t, h, hashed),
			[][]byte{long, digestOf(stdhmac.New(h.std, prk), []byte{1})})
		for name, op := range map[string]func(){
			"HMAC":           func() { hmac.New(h.ours, key) },
			"HMAC, long key": func() { hmac.New(h.ours, long) },
			"Key":            func() { hkdf.Key(h.ours, key, long, "", 80) },
			"Extract":        func() { hkdf.Extract(h.ours, key, long) },
			"Expand":         func() { hkdf.Expand(h.ours, long, "", 80) },
		} {
			t.Run(h.name+"/"+name, func(t *testing.T) {
				testutil.EachKernel(t, func(t *testing.T) { testutil.ClearsItsStack(t, op, secrets...) }, h.primitive)
			})
		}
	}
}

// The hashes that a derivation asks for hold its secrets, until it erases them.
func TestDerivationsEraseTheirHashes(t *testing.T) {
	for _, h := range pairs {
		if h.primitive == nil {
			continue
		}
		var made []hash.Hash
		newHash := func() hash.Hash {
			made = append(made, h.ours())
			return made[len(made)-1]
		}
		hkdf.Key(newHash, []byte("secret"), nil, "", 100)
		pbkdf2.Key(newHash, "password", nil, 2, 100)
		for i, used := range made {
			if !reflect.DeepEqual(used, h.ours()) {
				t.Errorf("%s: hash %d of %d is not as new", h.name, i+1, len(made))
			}
		}
	}
}

func methods(v any) (list []string) {
	for method, bound := range reflect.ValueOf(v).Methods() {
		list = append(list, method.Name+" "+bound.Type().String())
	}
	return list
}

// A type assertion finds any exported method, so each is part of the API.
func TestMethodsAreGos(t *testing.T) {
	for _, h := range pairs {
		twins := [][2]hash.Hash{{hmac.New(h.ours, nil), stdhmac.New(h.std, nil)}}
		// api.txt lists the methods of sha3.SHA3, and x/crypto's BLAKE2 lacks two of Go's.
		if slices.Contains([]*backend.Primitive{backend.SHA1, backend.SHA256, backend.SHA512}, h.primitive) {
			twins = append(twins, [2]hash.Hash{h.ours(), h.std()})
		}
		for _, twin := range twins {
			ours := []any{twin[0]}
			if clone, err := twin[0].(hash.Cloner).Clone(); err == nil {
				ours = append(ours, clone)
			}
			for _, v := range ours {
				if got, want := methods(v), methods(twin[1]); !slices.Equal(got, want) {
					t.Errorf("%s: %T has\n%q, want\n%q", h.name, v, got, want)
				}
			}
		}
	}
}
