package sha3_test

import (
	"bytes"
	std "crypto/sha3"
	"hash"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ hash.Cloner = (*sha3.SHA3)(nil)

var hashes = []struct {
	name   string
	ours   func() *sha3.SHA3
	oracle func() *std.SHA3
	sum    func([]byte) []byte
}{
	{"224", sha3.New224, std.New224, func(m []byte) []byte { d := sha3.Sum224(m); return d[:] }},
	{"256", sha3.New256, std.New256, func(m []byte) []byte { d := sha3.Sum256(m); return d[:] }},
	{"384", sha3.New384, std.New384, func(m []byte) []byte { d := sha3.Sum384(m); return d[:] }},
	{"512", sha3.New512, std.New512, func(m []byte) []byte { d := sha3.Sum512(m); return d[:] }},
}

func TestHash(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, h := range hashes {
			t.Run(h.name, func(t *testing.T) {
				ours, oracle := func() hash.Hash { return h.ours() }, func() hash.Hash { return h.oracle() }
				testutil.Hash(t, ours, oracle)
				testutil.HashState(t, ours, oracle)
			})
		}
	}, backend.SHA3)
}

func TestSum(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		message, guarded := testutil.NewRand(t).Bytes(1100), testutil.NewGuarded(t, 1100)
		for _, h := range hashes {
			for _, n := range testutil.Lengths(len(message)) {
				oracle := h.oracle()
				oracle.Write(message[:n])
				want := oracle.Sum(nil)
				for _, place := range testutil.Placements {
					if got := h.sum(place(guarded, message[:n])); !bytes.Equal(got, want) {
						t.Fatalf("Sum%s of %d bytes is %x, want %x", h.name, n, got, want)
					}
				}
			}
		}
		testutil.NoAllocs(t, "a one-shot function", func() {
			var m [200]byte
			sha3.Sum224(m[:])
			sha3.Sum256(m[:])
			sha3.Sum384(m[:])
			sha3.Sum512(m[:])
			sha3.SumSHAKE128(m[:], 32)
			sha3.SumSHAKE256(m[:], 64)
		})
	}, backend.SHA3)
}

// Any method can be the first that a zero value sees.
func TestZeroSHA3(t *testing.T) {
	saved := marshal(t, std.New256())
	for name, works := range map[string]func(*sha3.SHA3) bool{
		"Write":           func(h *sha3.SHA3) bool { n, err := h.Write(nil); return n == 0 && err == nil },
		"Sum":             func(h *sha3.SHA3) bool { return [32]byte(h.Sum(nil)) == std.Sum256(nil) },
		"Reset":           func(h *sha3.SHA3) bool { h.Reset(); return h.Size() == 32 },
		"Size":            func(h *sha3.SHA3) bool { return h.Size() == 32 },
		"BlockSize":       func(h *sha3.SHA3) bool { return h.BlockSize() == 136 },
		"Clone":           func(h *sha3.SHA3) bool { c, err := h.Clone(); return err == nil && c.Size() == 32 },
		"MarshalBinary":   func(h *sha3.SHA3) bool { return bytes.Equal(marshal(t, h), saved) },
		"UnmarshalBinary": func(h *sha3.SHA3) bool { return h.UnmarshalBinary(saved) == nil },
	} {
		var h sha3.SHA3
		ok := works(&h)
		h.Write([]byte(name))
		if !ok || [32]byte(h.Sum(nil)) != std.Sum256([]byte(name)) {
			t.Errorf("not SHA3-256 with %s first", name)
		}
	}
}

func TestFormat(t *testing.T) {
	a, b := sha3.New256(), sha3.New256()
	a.Write([]byte("one"))
	b.Write([]byte("two"))
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
	x, y := sha3.NewCSHAKE128(nil, []byte("one")), sha3.NewCSHAKE128(nil, []byte("two"))
	testutil.KeyPrintsNoSecret(t, x, y)
	testutil.KeyPrintsNoSecret(t, *x, *y)
}
