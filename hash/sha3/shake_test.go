package sha3_test

import (
	"bytes"
	std "crypto/sha3"
	"hash"
	"io"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ hash.XOF = (*sha3.SHAKE)(nil)

type shake struct {
	name      string
	plain     func() *sha3.SHAKE
	custom    func(name, custom []byte) *sha3.SHAKE
	sum       func([]byte, int) []byte
	stdCustom func(name, custom []byte) *std.SHAKE
	stdSum    func([]byte, int) []byte
}

var shakes = []shake{
	{"128", sha3.NewSHAKE128, sha3.NewCSHAKE128, sha3.SumSHAKE128, std.NewCSHAKE128, std.SumSHAKE128},
	{"256", sha3.NewSHAKE256, sha3.NewCSHAKE256, sha3.SumSHAKE256, std.NewCSHAKE256, std.SumSHAKE256},
}

func eachSHAKE(t *testing.T, test func(*testing.T, shake)) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, f := range shakes {
			t.Run(f.name, func(t *testing.T) { test(t, f) })
		}
	}, backend.SHA3)
}

// read returns n bytes from a single Read into a dirty buffer.
func read(t testing.TB, r io.Reader, n int) []byte {
	t.Helper()
	out := bytes.Repeat([]byte{0xa5}, n)
	if got, err := r.Read(out); got != n || err != nil {
		t.Fatalf("reading %d bytes gave %d, %v", n, got, err)
	}
	return out
}

func TestSHAKELengths(t *testing.T) {
	eachSHAKE(t, func(t *testing.T, f shake) {
		message, guarded := testutil.NewRand(t).Bytes(1100), testutil.NewGuarded(t, 1100)
		for _, n := range testutil.Lengths(len(message)) {
			want := f.stdSum(message[:n], max(n, 32))
			for _, place := range testutil.Placements {
				buf, s := place(guarded, message[:n]), f.plain()
				if !bytes.Equal(f.sum(buf, n), want[:n]) {
					t.Fatalf("%d bytes in and out, in one call: wrong output", n)
				}
				if got, err := s.Write(buf); got != n || err != nil {
					t.Fatalf("writing %d bytes gave %d, %v", n, got, err)
				}
				s.Read(buf)
				if !bytes.Equal(buf, want[:n]) || !bytes.Equal(read(t, s, len(want)-n), want[n:]) {
					t.Fatalf("%d bytes in and out: wrong output", n)
				}
			}
		}
	})
}

func TestSHAKESplits(t *testing.T) {
	eachSHAKE(t, func(t *testing.T, f shake) {
		const size = 520 // over three blocks
		message, s := testutil.NewRand(t).Bytes(size), f.plain()
		want := f.stdSum(message, size)
		for _, split := range testutil.Lengths(size) {
			s.Reset()
			s.Write(message[:split])
			s.Write(nil)
			s.Write(message[split:])
			if got := append(read(t, s, split), read(t, s, size-split)...); !bytes.Equal(got, want) {
				t.Fatalf("split at %d: wrong output", split)
			}
		}
		s.Reset()
		for _, b := range message {
			s.Write([]byte{b})
		}
		for i := range want {
			if read(t, s, 1)[0] != want[i] {
				t.Fatalf("in single bytes: byte %d is wrong", i)
			}
		}
	})
}

func TestCSHAKE(t *testing.T) {
	eachSHAKE(t, func(t *testing.T, f shake) {
		text := testutil.NewRand(t).Bytes(8193)
		// From 8,192 bytes, a length in bits needs three bytes.
		for _, n := range append(testutil.Lengths(400), 161, 8191, 8192) {
			for _, strings := range [][2][]byte{{nil, text[:n]}, {text[:n], nil}, {text[1:5], text[:n]}} {
				name, custom := bytes.Clone(strings[0]), bytes.Clone(strings[1])
				s, oracle := f.custom(name, custom), f.stdCustom(name, custom)
				clear(name)
				clear(custom)
				oracle.Write(text[:n%50])
				want := read(t, oracle, 32)
				for _, when := range []string{"new", "reset"} {
					s.Write(text[:n%50])
					if !bytes.Equal(read(t, s, 32), want) {
						t.Fatalf("N of %d bytes and S of %d, %s: wrong output", len(name), len(custom), when)
					}
					s.Reset()
				}
			}
		}
	})
}

func TestSHAKEAllocations(t *testing.T) {
	eachSHAKE(t, func(t *testing.T, f shake) {
		s := f.custom(nil, []byte("custom"))
		testutil.NoAllocs(t, "cSHAKE", func() {
			var buf [400]byte
			s.Reset()
			s.Write(buf[:])
			s.Read(buf[:])
			s.AppendBinary(buf[:0])
		})
	})
}

func TestSHAKEMisuse(t *testing.T) {
	for _, f := range shakes {
		for _, n := range []int{0, 1, f.plain().BlockSize()} {
			s := f.plain()
			read(t, s, n)
			testutil.MustPanic(t, "Write after Read", func() { s.Write(nil) })
		}
		testutil.MustPanic(t, "negative output length", func() { f.sum(nil, -1) })
	}
}

// Any method can be the first that a zero value sees.
func TestZeroSHAKE(t *testing.T) {
	saved, want := marshal(t, std.NewSHAKE256()), std.SumSHAKE256(nil, 32)
	for name, works := range map[string]func(*sha3.SHAKE) bool{
		"Write":           func(s *sha3.SHAKE) bool { n, err := s.Write(nil); return n == 0 && err == nil },
		"Read":            func(s *sha3.SHAKE) bool { defer s.Reset(); return bytes.Equal(read(t, s, 32), want) },
		"Reset":           func(s *sha3.SHAKE) bool { s.Reset(); return s.BlockSize() == 136 },
		"BlockSize":       func(s *sha3.SHAKE) bool { return s.BlockSize() == 136 },
		"MarshalBinary":   func(s *sha3.SHAKE) bool { return bytes.Equal(marshal(t, s), saved) },
		"UnmarshalBinary": func(s *sha3.SHAKE) bool { return s.UnmarshalBinary(saved) == nil },
	} {
		var s sha3.SHAKE
		if !works(&s) || !bytes.Equal(read(t, &s, 32), want) {
			t.Errorf("not SHAKE256 with %s first", name)
		}
	}
}
