// These tests go through packages hmac, hkdf and pbkdf2, and are here so that
// they can share one list of hashes.
package mac_test

import (
	"bytes"
	stdhmac "crypto/hmac"
	"encoding"
	"errors"
	"hash"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestHMACKeyLengths(t *testing.T) {
	eachHash(t, func(t *testing.T, h pair) {
		r, block := testutil.NewRand(t), h.std().BlockSize()
		lengths := []int{0, block - 1, block, block + 1}
		if !testing.Short() {
			lengths = testutil.Lengths(2*block + 1)
		}
		for _, n := range lengths {
			key := r.Bytes(n)
			ours, std := hmac.New(h.ours, key), stdhmac.New(h.std, key)
			clear(key) // it must not be retained
			for message := range 3 {
				for range 2 { // Sum must leave the state alone
					piece := r.Bytes(r.IntN(block + 2))
					ours.Write(piece)
					std.Write(piece)
					if got, want := ours.Sum([]byte("prefix")), std.Sum([]byte("prefix")); !bytes.Equal(got, want) {
						t.Fatalf("key of %d bytes, message %d: got %x, want %x", n, message, got, want)
					}
				}
				ours.Reset()
				std.Reset()
			}
		}
	})
}

func TestHMACIsAHash(t *testing.T) {
	key := []byte("key")
	for _, h := range pairs {
		switch h.name { // one for each implementation and block size
		case "SHA-256", "SHA-384", "SHA3-256", "Go's SHA-512":
			t.Run(h.name, func(t *testing.T) {
				testutil.Hash(t, func() hash.Hash { return hmac.New(h.ours, key) }, func() hash.Hash { return stdhmac.New(h.std, key) })
			})
		}
	}
}

func TestHMACClone(t *testing.T) {
	eachHash(t, func(t *testing.T, h pair) {
		key := []byte("key")
		expect := func(mac hash.Hash, message string) {
			t.Helper()
			std := stdhmac.New(h.std, key)
			std.Write([]byte(message))
			if !bytes.Equal(mac.Sum(nil), std.Sum(nil)) {
				t.Errorf("not the tag of %q", message)
			}
		}
		original := hmac.New(h.ours, key)
		for range 2 { // before and after the first Reset
			original.Write([]byte("shared"))
			clone, err := original.(hash.Cloner).Clone()
			if !h.clones {
				if clone != nil || !errors.Is(err, errors.ErrUnsupported) {
					t.Fatalf("got %v, error %v", clone, err)
				}
				return
			} else if err != nil {
				t.Fatal(err)
			}
			clone.Write([]byte(" and more"))
			expect(clone, "shared and more")
			clone.Reset()
			expect(clone, "")
			expect(original, "shared")
			original.Reset()
		}
	})
}

func TestHMACRefusesOneHashTwice(t *testing.T) {
	eachHash(t, func(t *testing.T, h pair) {
		only := h.ours()
		if _, undetectable := only.(incomparable); !undetectable {
			testutil.MustPanic(t, "unique values", func() { hmac.New(func() hash.Hash { return only }, nil) })
		}
	})
}

func TestHMACHidesItsKey(t *testing.T) {
	eachHash(t, func(t *testing.T, h pair) {
		a, b := hmac.New(h.ours, []byte("one key")), hmac.New(h.ours, []byte("another"))
		testutil.KeyPrintsNoSecret(t, a, b)
		if _, ok := a.(encoding.BinaryMarshaler); ok {
			t.Error("the state can be marshalled")
		}
	})
}

func TestHMACDoesNotAllocate(t *testing.T) {
	eachHash(t, func(t *testing.T, h pair) {
		if h.primitive == nil {
			return
		}
		mac, message, tag := hmac.New(h.ours, nil), make([]byte, 200), make([]byte, 0, 64)
		testutil.NoAllocs(t, "a message", func() {
			mac.Reset()
			mac.Write(message)
			mac.Sum(tag)
		})
	})
}

// Each allocation costs about as much as a block of SHA-256.
func TestSetupAllocations(t *testing.T) {
	key := make([]byte, 32)
	for name, c := range map[string]struct {
		want float64
		run  func()
	}{
		"hmac.New": {1, func() { hmac.New(pairs[0].ours, key) }},
		"hkdf.Key": {2, func() { hkdf.Key(pairs[0].ours, key, key, "info", 100) }}, // one hash, and the result
	} {
		if got := testing.AllocsPerRun(10, c.run); got > c.want {
			t.Errorf("%s allocates %v times, want %v", name, got, c.want)
		}
	}
}

// counting counts the bytes written to it.
type counting struct {
	savable
	written *int
}

type savable interface {
	hash.Hash
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func (c counting) Write(p []byte) (int, error) {
	*c.written += len(p)
	return c.savable.Write(p)
}

func TestHMACKeepsForeignStates(t *testing.T) {
	written := 0
	mac := hmac.New(func() hash.Hash { return counting{pairs[0].std().(savable), &written} }, nil)
	mac.Reset()
	written = 0
	mac.Reset()
	if mac.Sum(nil); written != mac.Size() {
		t.Errorf("an empty message hashed %d bytes, want only the inner digest", written)
	}
}
