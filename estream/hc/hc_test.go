package hc

import (
	"bytes"
	"crypto/cipher"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type variant struct {
	name       string
	size       int // of the key and of the nonce
	tableBytes int
	create     func(key, nonce []byte) (*Cipher, error)
}

var variants = []variant{
	{"HC-128", 16, 4 * size128, New128},
	{"HC-256", 32, 4 * size256, New256},
}

func (v variant) mustCreate(t testing.TB, key, nonce []byte) *Cipher {
	t.Helper()
	c, err := v.create(key, nonce)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// sample returns a new cipher, n random bytes, and what the reference makes of them.
// The derived vectors check the reference against a second implementation.
func (v variant) sample(t *testing.T, random *testutil.Rand, n int) (c *Cipher, src, want []byte) {
	key, nonce, src := random.Bytes(v.size), random.Bytes(v.size), random.Bytes(n)
	want = make([]byte, len(src))
	restore := trial.Restrict(trial.Limit{Reference: true})
	v.mustCreate(t, key, nonce).XORKeyStream(want, src)
	restore()
	return v.mustCreate(t, key, nonce), src, want
}

// clone returns a cipher that goes on independently, to spare a key set-up.
func (c *Cipher) clone() *Cipher {
	s := **c.state
	s.tables = slices.Clone(s.tables)
	return &Cipher{new(&s)}
}

// everywhere runs test for both ciphers on every kernel.
func everywhere(t *testing.T, test func(*testing.T, variant, *testutil.Rand)) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			testutil.EachKernel(t, func(t *testing.T) { test(t, v, testutil.NewRand(t)) }, backend.HC)
		})
	}
}

func TestAcrossTables(t *testing.T) {
	everywhere(t, func(t *testing.T, v variant, random *testutil.Rand) {
		start, src, want := v.sample(t, random, 5*v.tableBytes+3)
		for _, piece := range []int{1, 61, v.tableBytes - 1, v.tableBytes, v.tableBytes + 1, len(src)} {
			c, got := start.clone(), slices.Clone(src)
			for part := range slices.Chunk(got, piece) {
				c.XORKeyStream(part, part)
			}
			if !bytes.Equal(got, want) {
				t.Errorf("wrong output in place, in pieces of %d bytes", piece)
			}
		}
	})
}

func TestEverySplit(t *testing.T) {
	everywhere(t, func(t *testing.T, v variant, random *testutil.Rand) {
		const n = 4*batchWords + 70
		start, src, want := v.sample(t, random, n)
		for _, split := range testutil.Lengths(n) {
			c, got := start.clone(), make([]byte, n)
			c.XORKeyStream(got, src[:split])
			if !bytes.Equal(got[split:], make([]byte, n-split)) {
				t.Fatalf("wrote past %d bytes", split)
			}
			c.XORKeyStream(got[split:], src[split:])
			if !bytes.Equal(got, want) {
				t.Fatalf("wrong output when split at %d", split)
			}
		}
	})
}

func TestGuardPages(t *testing.T) {
	everywhere(t, func(t *testing.T, v variant, random *testutil.Rand) {
		in, out := testutil.NewGuarded(t, 600), testutil.NewGuarded(t, 600)
		lengths := []int{0, 1, 3, 4, 15, 33, 511, 512, 513, 600}
		c, src, want := v.sample(t, random, 600*len(lengths)*len(testutil.Placements))
		for _, place := range testutil.Placements {
			for _, n := range lengths {
				got, input := place(out, make([]byte, n)), place(in, src[:n])
				c.XORKeyStream(got, input)
				if !bytes.Equal(got, want[:n]) || !bytes.Equal(input, src[:n]) {
					t.Fatalf("wrong output or changed input at %d bytes", n)
				}
				src, want = src[n:], want[n:]
			}
		}
	})
}

func TestBadSizes(t *testing.T) {
	for _, v := range variants {
		good := make([]byte, v.size)
		for n := range 66 {
			if n == v.size {
				continue
			}
			bad := make([]byte, n)
			for cause, in := range map[string][2][]byte{"key": {bad, good}, "nonce": {good, bad}} {
				if c, err := v.create(in[0], in[1]); c != nil || err == nil || !strings.Contains(err.Error(), v.name+" "+cause) {
					t.Errorf("%s with a %s of %d bytes: got %v, %v", v.name, cause, n, c, err)
				}
			}
		}
	}
}

func TestMisuseChangesNothing(t *testing.T) {
	for _, v := range variants {
		c, src, want := v.sample(t, testutil.NewRand(t), 40)
		buf := slices.Clone(src)
		testutil.MustPanic(t, "smaller", func() { c.XORKeyStream(buf[:39], src) })
		testutil.MustPanic(t, "overlap", func() { c.XORKeyStream(buf[1:], buf[:39]) })
		testutil.MustPanic(t, "overlap", func() { c.XORKeyStream(buf, buf[1:]) })
		testutil.MustPanic(t, "not made by", func() { new(Cipher).XORKeyStream(buf, buf) })

		// A copy must not repeat the keystream either.
		twin := *c
		c.XORKeyStream(buf[:7], buf[:7])
		twin.XORKeyStream(buf[7:], buf[7:])
		if !bytes.Equal(buf, want) {
			t.Errorf("%s: the buffer or the position is wrong", v.name)
		}
	}
	if _, ok := cipher.Stream(new(Cipher)).(io.Seeker); ok {
		t.Error("Cipher claims to seek")
	}
}

func TestPrintsNoSecret(t *testing.T) {
	random := testutil.NewRand(t)
	for _, v := range variants {
		a, _, _ := v.sample(t, random, 0)
		b, _, _ := v.sample(t, random, 0)
		testutil.KeyPrintsNoSecret(t, a, b)
		testutil.KeyPrintsNoSecret(t, *a, *b)
	}
}

func TestNoAllocs(t *testing.T) {
	everywhere(t, func(t *testing.T, v variant, random *testutil.Rand) {
		c, buf, _ := v.sample(t, random, 600)
		testutil.NoAllocs(t, "XORKeyStream", func() { c.XORKeyStream(buf, buf) })
	})
}

// Both ciphers share the loop that must yield, and HC-256 is too slow to run
// through the whole buffer.
func TestPreemptible(t *testing.T) {
	c, _, _ := variants[0].sample(t, testutil.NewRand(t), 0)
	testutil.Preemptible(t, func(buf []byte) { c.XORKeyStream(buf, buf) })
}

func TestScanFindsEveryEntry(t *testing.T) {
	random, table := testutil.NewRand(t), make([]uint32, size256)
	for i := range table {
		table[i] = random.Uint32()
	}
	for i, want := range table {
		if scan(ct.NoDump{}, table, uint32(i)) != want {
			t.Fatalf("wrong entry for %d", i)
		}
	}
}
